import re

import pytest

from games.engine.house_rules import OPTIONS, PRESETS


def test_the_examples_show_the_scores_of_the_engine(client, db):
    page = client.get("/rules/").text
    assert re.findall(r'hand__points">(.*?)<', page) == ["−9", "16", "−10", "64", "−35", "24"]
    assert (
        'aria-label="sedmica kupa"' in client.get("/rules/", headers={"accept-language": "hr"}).text
    )


@pytest.mark.parametrize(
    ("query", "points"),
    [
        ("preset=traditional", ["1", "16", "−10", "64", "−25", "24"]),
        ("preset=argentina", ["1", "17", "−10", "67", "−50", "26", "−25", "26"]),
        ("preset=CONGA", ["1", "17", "−10", "67", "−25", "26", "3", "22"]),
    ],
)
def test_each_preset_is_taught_with_its_own_scores(client, db, query, points):
    assert re.findall(r'hand__points">(.*?)<', client.get(f"/rules/?{query}").text) == points


def test_the_pictures_are_of_the_presets_own_cards(client, db):
    conga, standard = (client.get(f"/rules/?preset={each}").text for each in ("conga", "standard"))
    for symbol in ("#card-1j", "#card-2j", "#card-8c", "#card-1o"):
        assert (symbol in conga, symbol in standard) == (True, False)
    assert ("#card-joker" in conga, "#card-joker" in standard) == (False, True)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_option_can_be_taught(client, db, preset):
    for name, values in OPTIONS.items():
        for value in values:
            is_possible = (name, value, PRESETS[preset].get("deck")) != ("figures", "8-9-10", "48")
            page = client.get("/rules/", {"preset": preset, name: value})
            assert page.status_code == (200 if is_possible else 400)


def test_an_unknown_preset_is_named_above_the_standard_rules(client, db):
    page = client.get("/rules/?preset=<b>poker")
    assert page.status_code == 400
    assert "&lt;b&gt;poker is not one of" in page.text
    assert "The Spanish deck has 40 cards" in page.text
