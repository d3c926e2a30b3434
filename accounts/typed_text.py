"""Making a typed line safe to store and to show beside other text."""

import unicodedata
from typing import Any

from django import forms

# Emoji and some scripts need these two; other invisible characters can reorder a page.
_JOINERS = "\u200c\u200d"


def one_line(typed: str) -> str:
    visible = "".join(
        character
        for character in typed
        if character.isspace()
        or character in _JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", visible).split()).strip(_JOINERS + " ")


class TypedLine(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")
