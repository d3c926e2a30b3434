"""An address that lets its bearer in reaches no search engine and no log."""

import logging

from chinchon_site.config.logs import DiscreetFormatter
from tests import tournaments
from tests.safety.scene import KEY, addresses_with_key


def is_indexed(client, address):
    return "noindex" not in client.get(address).headers.get("X-Robots-Tag", "")


def test_no_address_with_a_key_may_be_indexed(client, db):
    addresses = addresses_with_key(KEY)
    assert {f"/challenges/{KEY}/", f"/accounts/confirm-email/{KEY}/"} < set(addresses)
    addresses.append(f"/accounts/login/?next=/join/{KEY}/")
    assert [each for each in addresses if is_indexed(client, each)] == []


def test_only_a_tournament_for_everybody_may_be_indexed(client, ana):
    public, private = (tournaments.made(ana, access=each) for each in ("anyone", "link"))
    pages = ("/", "/tournaments/", public.get_absolute_url(), private.get_absolute_url())
    assert [is_indexed(client, each) for each in pages] == [True, True, True, False]


def test_the_sites_log_masks_every_key():
    for address in addresses_with_key(KEY):
        record = logging.makeLogRecord({"msg": f"Internal Server Error: {address}"})
        assert KEY not in DiscreetFormatter().format(record)
