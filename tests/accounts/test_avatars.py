import re

from accounts import avatars
from accounts.avatars import AVATARS
from accounts.models import User

THINGS = {"mate", "fan", "cat", "sailboat", "guitar", "coffee", "orange", "sunflower"}


def test_a_new_player_gets_a_thing_and_never_a_person(monkeypatch):
    # The whole choice comes back, so that luck plays no part.
    monkeypatch.setattr(avatars.secrets, "choice", set)
    assert User._meta.get_field("avatar").get_default() == THINGS
    assert THINGS.issubset(AVATARS)


def test_the_avatars_cut_from_cards_keep_their_names():
    figures, suits = ("ace", "jack", "knight", "king"), ("coins", "cups", "swords", "clubs")
    assert {"joker", *(f"{figure}-{suit}" for figure in figures for suit in suits)} <= set(AVATARS)


def test_a_name_fits_its_column_and_does_not_look_like_a_card():
    for name in AVATARS:
        assert len(name) <= User._meta.get_field("avatar").max_length
        assert re.fullmatch("[a-z-]+", name)
