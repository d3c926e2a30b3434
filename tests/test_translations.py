"""Every sentence that a player sees is there in Croatian and in Spanish."""

import os
import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.utils.html import strip_tags

from tests.servers import ROOT, clean_environment

SOURCES = (
    "accounts",
    "broadcast",
    "chinchon_site",
    "games",
    "lobby",
    "locale",
    "old_names",
    "scripts",
    "sockets",
    "static",
    "templates",
)
# The same in every language.
NAMES = {"Chinchón", "C"}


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
