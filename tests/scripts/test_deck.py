"""The card sprite keeps the promises that pages rely on."""

import gzip
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from accounts.avatars import AVATARS
from games.engine.cards import PRINTED_JOKERS

ROOT = Path(__file__).resolve().parents[2]
SPRITE = ROOT / "static" / "cards" / "deck.svg"
ICON = ROOT / "static" / "icon.svg"

SUITS = "oceb"
FACES = [f"{rank}{suit}" for suit in SUITS for rank in range(1, 13)]

PLAIN_ELEMENTS = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
PLAIN_ATTRIBUTES = {
    *("id", "href", "viewBox", "transform"),
    *("d", "x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"),
    *("color", "opacity", "fill", "fill-rule", "stroke", "stroke-width"),
    *("stroke-dasharray", "stroke-linecap", "stroke-linejoin"),
}


@pytest.fixture(scope="module")
def sprite():
    return ElementTree.parse(SPRITE).getroot()


@pytest.fixture(scope="module")
def by_id(sprite):
    return {element.get("id"): element for element in sprite.iterfind(".//*[@id]")}


def references(element):
    return [use.get("href").removeprefix("#") for use in element.iterfind(".//{*}use")]


def drawn(element, by_id):
    """Every element that a browser makes to draw this one."""
    yield element
    target = element.get("href")
    for child in [by_id[target[1:]]] if target else element:
        yield from drawn(child, by_id)


def test_the_committed_sprite_is_what_the_source_builds():
    build = "from scripts.deck.sprite import build_sprite; print(build_sprite(), end='')"
    built = subprocess.check_output([sys.executable, "-c", build], cwd=ROOT, text=True)
    is_current = built == SPRITE.read_text(encoding="utf-8")
    assert is_current, "Run `python -m scripts.deck` and commit the sprite."


def test_every_card_suit_sign_and_avatar_is_a_symbol(sprite):
    cards = {f"card-{name}": "0 0 200 310" for name in [*FACES, *PRINTED_JOKERS, "joker", "back"]}
    signs = {f"suit-{suit}": "0 0 100 100" for suit in SUITS}
    avatars = {cutting.symbol: "0 0 200 310" for cutting in AVATARS.values()}
    symbols = {symbol.get("id"): symbol.get("viewBox") for symbol in sprite.iterfind("{*}symbol")}
    assert symbols == cards | signs | avatars


def test_no_id_is_used_twice(sprite, by_id):
    assert len(sprite.findall(".//*[@id]")) == len(by_id)


def test_every_reference_resolves_inside_the_sprite(sprite, by_id):
    assert {use.get("href") for use in sprite.iterfind(".//{*}use")} <= {f"#{i}" for i in by_id}


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize("rank", range(2, 10))
def test_a_number_card_holds_as_many_pips_as_its_rank(by_id, rank, suit):
    uses = by_id[f"card-{rank}{suit}"].iterfind(".//{*}use")
    pips = [use for use in uses if use.get("href").startswith("#pip-")]
    assert all(pip.get("href").startswith(f"#pip-{suit}") for pip in pips)
    assert len(pips) == len({pip.get("transform") for pip in pips}) == rank


@pytest.mark.parametrize("suit", SUITS)
@pytest.mark.parametrize("rank", [10, 11, 12])
def test_a_court_figure_holds_one_sign_of_its_suit(by_id, rank, suit):
    ids = [element.get("id", "") for element in drawn(by_id[f"card-{rank}{suit}"], by_id)]
    assert [name for name in ids if name.startswith("pip-")] == [f"pip-{suit}"]


def test_both_corners_show_the_rank_and_the_suit(by_id):
    for face in FACES:
        ids = [element.get("id", "") for element in drawn(by_id[f"card-{face}"], by_id)]
        shown = [name[-1] for name in ids if name.startswith(("digit-", "sign-"))]
        assert "".join(shown) == face * 2


@pytest.mark.parametrize("joker", PRINTED_JOKERS)
def test_a_printed_joker_shows_no_rank_and_no_suit(by_id, joker):
    ids = [element.get("id", "") for element in drawn(by_id[f"card-{joker}"], by_id)]
    assert not [name for name in ids if name.startswith(("digit-", "sign-", "pip-"))]


@pytest.mark.parametrize("joker", PRINTED_JOKERS)
def test_nothing_covers_the_corners_of_a_printed_joker(by_id, joker):
    *_, top, bottom = by_id[f"card-{joker}"].iter()
    assert top.attrib == {"href": "#index-jester"}
    assert bottom.attrib == {"href": "#index-jester", "transform": "rotate(180 100 155)"}


def test_only_the_printed_jokers_have_the_jester_in_the_corner(sprite):
    symbols = sprite.iterfind("{*}symbol")
    marked = {symbol.get("id") for symbol in symbols if "index-jester" in references(symbol)}
    assert marked == {f"card-{joker}" for joker in PRINTED_JOKERS}


def test_the_two_jesters_wear_different_colours(by_id):
    jesters = [by_id[f"card-{joker}"].find(".//{*}g[@color]") for joker in PRINTED_JOKERS]
    assert len({jester.get(name) for jester in jesters for name in ("fill", "color")}) == 4


@pytest.mark.parametrize(("suit", "breaks"), [("o", 0), ("c", 1), ("e", 2), ("b", 3)])
def test_the_breaks_in_the_frame_tell_the_suit(by_id, suit, breaks):
    for rank in range(1, 13):
        frames = [name for name in references(by_id[f"card-{rank}{suit}"]) if "frame" in name]
        assert frames == [f"frame-{suit}"]
    heights = re.findall(r"M\d+ (\d+)H", by_id[f"frame-{suit}"].get("d"))
    top, bottom = sorted(set(heights), key=int)
    assert heights.count(top) == heights.count(bottom) == breaks + 1


@pytest.mark.parametrize("path", [SPRITE, ICON], ids=lambda path: path.name)
def test_only_plain_shapes_and_presentation_attributes_are_used(path):
    for element in ElementTree.parse(path).iter():
        assert element.tag.rpartition("}")[2] in PLAIN_ELEMENTS
        assert set(element.attrib) <= PLAIN_ATTRIBUTES
        assert not any("url(" in value for value in element.attrib.values())


def test_a_card_is_light_enough_to_animate_on_a_phone(sprite, by_id):
    assert max(len(list(drawn(card, by_id))) for card in sprite.iterfind("{*}symbol")) <= 150


def test_the_sprite_is_at_most_150_kb_gzipped():
    assert len(gzip.compress(SPRITE.read_bytes())) <= 150_000
