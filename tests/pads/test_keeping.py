"""Starting a pad, who keeps it, and how long it stays."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from chinchon_site import tasks
from chinchon_site.people import person
from games.engine.lengths import Length
from games.engine.rules import STANDARD
from pads import keeping
from pads.models import Pad
from tests import cast
from tests.pads.kitchen import Kitchen
from tests.positions import house

pytestmark = pytest.mark.usefixtures("make_user")


def test_names_are_tidied_and_stay_text(client):
    typed = {"names": " Ana  María \r\n\r\n<b>Ivo\u202e\r\n", "rounds": 3, "preset": "conga"}
    page = client.post("/pad/", typed, follow=True)
    pad = Pad.objects.get()
    assert pad.names == ["Ana María", "<b>Ivo"]
    assert (pad.length, pad.chosen_rules) == (Length.of_match(3), house("conga"))
    assert "<b>Ivo" not in page.text


@pytest.mark.parametrize(
    ("names", "sentence"),
    [
        ("Ana", "Type 2 to 8 names"),
        ("\n".join("ABCDEFGHI"), "Type 2 to 8 names"),
        ("Željko\nIvo\nŽELJKO", "Željko is there twice"),
        ("Ana\n" + "x" * 41, "up to 40 characters"),
    ],
)
def test_wrong_names_are_explained_and_make_no_guest(client, names, sentence):
    page = client.post("/pad/", {"names": names})
    assert (page.status_code, sentence in page.text, names in page.text) == (400, True, True)
    assert not User.objects.exists()


def test_the_form_suggests_the_rules_of_the_browsers_region(client):
    page = client.get("/pad/", headers={"Accept-Language": "es-AR"})
    assert page.context["form"]["preset"].value() == "argentina"


def test_pads_are_limited_by_address(settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"new_pad": "2/h/ip"}
    answers = [Client().post("/pad/", {"names": "Ana\nIvo"}).status_code for _ in range(3)]
    assert answers == [302, 302, 429]


def test_the_first_to_ask_keeps_a_pad_without_a_keeper_until_they_give_the_pen_up():
    pad, first, second = keeping.start(["Ana", "Ivo"], Length(50), STANDARD), Client(), Client()
    url = pad.get_absolute_url()
    assert "Keep the score" in first.get(url).text
    for number, client in enumerate((first, second)):
        client.post(f"{url}keep/")
        client.post(f"{url}round/", {"points": [number, 1]})
    first.post(f"{url}hand-over/")
    second.post(f"{url}keep/")
    second.post(f"{url}round/", {"points": [2, 60]})
    assert first.get(f"{url}sheet.json").json()["rounds"] == [[0, 1], [2, 60]]
    second.post(f"{url}again/")
    assert ("Play again" in second.get(url).text, Pad.objects.count()) == (False, 1)


def test_playing_again_makes_one_pad_and_shows_followers_the_way(client):
    kitchen = Kitchen(limit=1, preset="conga").play("1 2 3")
    assert "Play again" in kitchen.page()
    (url,) = {kitchen.post("again").url for _ in range(2)}
    old, new = kitchen.pad, kitchen.pad.next_pad
    assert (new.names, new.length, new.rules, new.log) == (old.names, old.length, old.rules, [])
    assert url in client.get(kitchen.url).text


def test_a_change_is_undone_if_a_receiver_of_the_signal_fails():
    def fail(pad, **kwargs):
        raise ValueError(len(pad.log))

    kitchen = Kitchen()
    keeping.changed.connect(fail)
    try:
        with transaction.atomic(), pytest.raises(ValueError, match="1"):
            kitchen.play("1 2 3")
    finally:
        keeping.changed.disconnect(fail)
    assert kitchen.pad.log == []


def test_a_pad_follows_its_guest_into_an_account_and_is_exported_and_deleted_with_it(ana):
    kitchen = Kitchen()
    cast.log_in(kitchen.client, "Ana")
    (exported,) = person.export(kitchen.play("1 2 3").pad.keeper)["pads"]
    assert (kitchen.pad.keeper, exported["log"][0]["points"]) == (ana, [1, 2, 3])
    person.erase(ana)
    assert not Pad.objects.exists()


def test_a_pad_and_its_guest_stay_for_thirty_days_after_its_last_change(time_machine):
    kitchen, left = Kitchen(), []
    time_machine.move_to(timezone.now() + timedelta(days=10))
    kitchen.play("1 2 3")
    for days in (29, 2):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        tasks.clean_up()
        left.append((Pad.objects.count(), User.objects.count()))
    assert left == [(1, 1), (0, 0)]
