"""Every sentence that a player sees is there in Croatian and in Spanish."""

import os
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.utils import translation
from django.utils.html import strip_tags

from games.engine.rules import Rules
from games.wording.card_names import card_as_object
from games.wording.findings import in_words
from tests.servers import ROOT, clean_environment

SOURCES = (
    "accounts",
    "broadcast",
    "chinchon_site",
    "competitions",
    "training",
    "games",
    "lobby",
    "locale",
    "pads",
    "scripts",
    "sockets",
    "static",
    "templates",
)
# The same in every language.
NAMES = {"Chinchón", "C"}
BANNED = {
    "es": (
        # Only Spain says these.
        r"ordenador\w*|a punto|(re|es)?co[gj](e|er|es|en|ed|a|as|an|ió|ido|ida|iste)|móvil(es)?",
        r"vosotr[oa]s|vuestr[oa]s?|os|\w+[áé]is|puls[ae]\w*|pinch[ae]\w*|ratón|intro|costes?",
        r"añad\w+|caduc\w+|de media|vale(?=[,.!?]|$)",
        # Only Argentina says these, and the site says tú.
        r"computador\w*|celular(es)?|vos|tenés|podés|querés|usted(es)?",
        # The glossary has another word for these.
        r"liga[rs]?|ligad[oa]s?|se corta|cortar|jugador(es)? virtual(es)?|expuls\w+",
    ),
    "hr": (
        # These depend on the player's gender.
        r"(si|bi) (bio|bila|\w+(ao|ala|io|ila))|\w+(ao|ala|io|ila) si|spreman si|spremna si",
        # The site says ti.
        r"\w+(ajte|ite|ete) se|molimo vas",
    ),
}
# Rules and kinds of game are an "igra", and so is the verb "plays".
NOT_A_GAME_PLAYED = r"(nova|kratk[ae]|duge) igr[ae]|se igra|%\(name\)s igra"


def test_the_catalogues_translate_every_marked_sentence(tmp_path):
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    env = clean_environment(PYTHON=sys.executable)
    subprocess.run([tmp_path / "scripts/update-translations"], env=env, check=True)
    catalogues = [polib.pofile(os.fspath(path)) for path in tmp_path.glob("locale/*/*/*.po")]
    assert len(catalogues) == 4
    assert [entry.msgid for each in catalogues for entry in each if not entry.translated()] == []
    for catalogue in catalogues:
        forms = int(catalogue.metadata["Plural-Forms"][len("nplurals=")])
        for entry in catalogue:
            texts = list(entry.msgstr_plural.values()) or [entry.msgstr]
            assert len(texts) == (forms if entry.msgid_plural else 1), entry.msgid
            assert {placeholders(text) for text in texts} == {placeholders(entry.msgid)}


def placeholders(text):
    return frozenset(re.findall(r"%\(\w+\)\w|%[ds]|\{\w+\}", text))


def translations(language):
    """Pairs of an English sentence and its translation, one for each plural form."""
    return [
        (entry.msgid, text)
        for path in ROOT.glob(f"locale/{language}/*/*.po")
        for entry in polib.pofile(os.fspath(path))
        for text in entry.msgstr_plural.values() or [entry.msgstr]
    ]


def says(words, text):
    return re.search(rf"\b({words})\b", text, flags=re.I)


@pytest.mark.parametrize("language", BANNED)
def test_no_translation_holds_a_banned_word(language):
    banned = "|".join(BANNED[language])
    assert [text for _, text in translations(language) if says(banned, text)] == []


def test_in_croatian_a_game_played_is_a_partija():
    about_games = [text for english, text in translations("hr") if says("games?", english)]
    rest = [re.sub(NOT_A_GAME_PLAYED, "", text, flags=re.I) for text in about_games]
    assert [text for text in rest if says("igr[aeiu]|igrom|igara|igrama", text)] == []


def test_in_croatian_povuci_means_only_drag():
    others = [text for english, text in translations("hr") if not says(r"drag\w*", english)]
    assert [text for text in others if says(r"(po|iz|od)?(vu[cčćk]|vlač)\w*", text)] == []


@pytest.mark.parametrize(
    ("card", "names"),
    [
        ("4c", ["the four of cups", "četvorku kupa", "el cuatro de copas"]),
        ("10e", ["the jack of swords", "dečka špada", "la sota de espadas"]),
        ("1o", ["the ace of coins (joker)", "asa denara (džokera)", "el as de oros (comodín)"]),
        ("1j", ["the joker", "džokera", "el comodín"]),
    ],
)
def test_a_card_after_a_verb_has_its_case_and_its_article(card, names):
    for language, name in zip(("en", "hr", "es"), names, strict=True):
        with translation.override(language):
            assert card_as_object(card, Rules()) == name


def test_a_review_is_in_whole_sentences():
    finding = {
        "fault": "other",
        "played": {"type": "discard", "card": "12b", "by": "player"},
        "better": {"type": "discard", "card": "4c", "by": "player"},
        "reason": "fewest_points",
        "cards": ["4c"],
    }
    with translation.override("hr"):
        words = in_words(finding, Rules())
    assert words["played"] == "Ovdje odlažeš kralja baštona."
    assert words["better"] == "Bolje je odložiti četvorku kupa."


def unmarked_words(template):
    template = re.sub(r"{% blocktranslate.*?{% endblocktranslate %}", "", template, flags=re.S)
    template = re.sub(r"{% block width %}[\w -]*", "", template)
    template = re.sub(r"{%.*?%}|{{.*?}}|{#.*?#}|<!doctype html>|&\w+;", "", template, flags=re.S)
    labels = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', template)
    return set(re.findall(r"[^\W\d]+", " ".join([strip_tags(template), *labels]))) - NAMES


def test_no_template_holds_a_word_that_is_not_marked():
    assert unmarked_words('<p title="Hi">{% translate "Yes" %} there</p>') == {"Hi", "there"}
    pages = (ROOT / "templates").rglob("*.*")
    assert {path.name: words for path in pages if (words := unmarked_words(path.read_text()))} == {}


@pytest.mark.parametrize("language", ["hr", "es"])
@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/signup/", {"email": "x", "password1": "123", "password2": "1"}),
        ("/accounts/signup/", {"username": "Ana", "email": "x", "password1": "password"}),
        ("/accounts/login/", {"login": "Ana", "password": "x"}),
        ("/accounts/password/reset/", {"email": "x"}),
    ],
)
def test_the_sentences_of_django_and_allauth_are_translated_too(
    client, ana, language, path, fields
):
    def sentences(language):
        page = client.post(path, fields, headers={"accept-language": language}).text
        main = page[page.index("<main") : page.index("</main>")]
        return {text.strip() for text in re.findall(r">([^<]+)<", main)} - {""}

    assert sentences("en") & sentences(language) == set()


def test_the_browser_decides_then_the_player_and_croatian_is_the_fallback(client_of, ana, settings):
    settings.LANGUAGE_CODE = "hr"

    def lobby(browser):
        return client_of(ana).get("/", headers={"accept-language": browser}).text

    assert "Nueva partida" in lobby("es-AR,es;q=0.9")
    assert "Nova igra" in lobby("fi")
    client_of(ana).post("/language/", {"language": "en"})
    assert "New game" in lobby("es")


def test_mail_is_in_the_readers_language(client, ana, mailoutbox):
    client.post(
        "/accounts/password/reset/", {"email": ana.email}, headers={"accept-language": "hr"}
    )
    assert mailoutbox[0].subject == "Chinchón: odaberi novu lozinku"
