"""Making a typed line safe to store and to show beside other text."""

import re
import unicodedata
from typing import Any

from django import forms

# Emoji and some scripts need these two; other invisible characters can reorder a page.
_JOINERS = "\u200c\u200d"
# The flag of a region, such as Scotland: a black flag, its code in invisible tags, and an end tag.
_REGION_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,6}\U000e007f")


def one_line(typed: str) -> str:
    in_flags = {place for flag in _REGION_FLAG.finditer(typed) for place in range(*flag.span())}
    visible = "".join(
        character
        for place, character in enumerate(typed)
        if character.isspace()
        or place in in_flags
        or character in _JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(unicodedata.normalize("NFC", visible).split()).strip(_JOINERS + " ")


class TypedLine(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")
