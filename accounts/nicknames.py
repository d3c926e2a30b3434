"""What a nickname may be, and when two are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 3, 20
PUNCTUATION = "_-."
# Unicode does not count these strokes as accents, so they are removed by hand.
_STROKED = str.maketrans("đłø", "dlo")
_JAPANESE = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK"}


def tidy(typed: str) -> str:
    """The nickname as it is stored and shown."""
    return unicodedata.normalize("NFKC", typed).strip()


def key(typed: str) -> str:
    """Equal for all ways of typing or pasting one nickname."""
    visible = "".join(each for each in typed if unicodedata.category(each) != "Cf")
    return tidy(tidy(visible).casefold()).removeprefix("@").strip().replace("\0", "\ufffd")


def search_key(typed: str) -> str:
    """Also without accents, for finding a player from any keyboard."""
    return _without_accents(key(typed).replace("dj", "đ"))


def spellings(typed: str) -> list[str]:
    """People type đ as d or as dj, and the dj of Nadja is no đ, so a search tries both."""
    both = (search_key(typed), _without_accents(key(typed).replace("đ", "dj")))
    return list(dict.fromkeys("".join(each.split()) for each in both))


def _without_accents(text: str) -> str:
    apart = unicodedata.normalize("NFD", text.translate(_STROKED))
    return "".join(each for each in apart if not unicodedata.combining(each))


def validate(nickname: str) -> None:
    if not SHORTEST <= len(nickname) <= LONGEST:
        message = _("A nickname has %(shortest)d to %(longest)d characters.")
        raise ValidationError(message % {"shortest": SHORTEST, "longest": LONGEST}, code="length")
    letters = [each for each in nickname if each not in PUNCTUATION + "0123456789"]
    if not all(map(_is_letter, letters)):
        message = _("A nickname may hold only letters, digits and the signs _ - . (no spaces).")
        raise ValidationError(message, code="characters")
    if len({_script(letter) for letter in letters}) > 1:
        raise ValidationError(_("A nickname's letters must be of one script."), code="scripts")
    if not any(each.isalnum() for each in nickname):
        raise ValidationError(_("A nickname needs a letter or a digit."), code="no_letter")


def says_something(name: str) -> bool:
    return any(each.isdigit() or _is_letter(each) for each in name)


def _is_letter(character: str) -> bool:
    # Some scripts write vowels as marks. Hangul's fillers count as letters but show nothing.
    name = unicodedata.name(character, "")
    return unicodedata.category(character)[0] in "LM" and not any(
        word in name for word in ("FILLER", "COMBINING", "VARIATION")
    )


def _script(letter: str) -> str:
    first_word = unicodedata.name(letter, "").partition(" ")[0]
    return _JAPANESE.get(first_word, first_word)
