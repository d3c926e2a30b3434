"""A copy of the site reaches no real player by itself."""

import pytest

from tests.mail_server import MailServer
from tests.push_service import PushService
from tests.servers import ROOT, Site
from tests.services import wait_until

pytestmark = pytest.mark.real_parts

REAL, STAGING = "http://chinchon.test", "http://staging.test"


@pytest.mark.parametrize(
    ("made_at", "restored_at", "is_reached"),
    [(REAL, STAGING, False), ("", "", False), (REAL, REAL, True)],
)
def test_only_the_site_itself_sends_to_those_in_its_backup(
    tmp_path, made_at, restored_at, is_reached
):
    (tmp_path / "push").mkdir()
    with MailServer(tmp_path) as mail, PushService(tmp_path / "push") as push:
        player, tester = push.new_phone(), push.new_phone()
        services = mail.settings | push.settings
        with Site(tmp_path / "real", SITE_URL=made_at) as real:
            real.start_from_migrated_sqlite()
            real.backstage("subscribe_and_mail", "Player", player.subscription)
            real.call("chinchon", "backup", tmp_path / "backup")
        with Site(tmp_path / "copy", SITE_URL=restored_at, **services) as copy:
            copy.start_from_migrated_sqlite()
            copy.call("chinchon", "restore", tmp_path / "backup")
            copy.backstage("subscribe_and_mail", "Tester", tester.subscription)
            copy.backstage("notify", ["Player", "Tester"])
            copy.serve()
            # The tester is last in both queues.
            wait_until(lambda: tester.notices and mail.to("Tester@example.com"), "the tester's")
            assert copy.backstage("attempts_to_notify", "Player") == is_reached
    assert len(mail.to("Player@example.com")) == is_reached


def test_a_site_that_is_upgraded_from_0_2_0_keeps_its_subscriptions(tmp_path):
    released = ROOT / "tests/releases/0.2.0/site.sqlite3"
    with Site(tmp_path / "real", SITE_URL=REAL) as real:
        (real.folder / "data/chinchon.sqlite3").write_bytes(released.read_bytes())
        real.call("chinchon", "migrate")
        assert real.backstage("sites_of_subscriptions") == [REAL]
