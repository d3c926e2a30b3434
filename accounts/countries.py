"""Countries by their names in the reader's language."""

from babel import Locale
from django.utils.translation import get_language

from accounts.nicknames import search_key

_NOT_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


def country_name(code: str) -> str:
    return str(Locale(get_language()[:2]).territories.get(code, ""))


def country_choices() -> list[tuple[str, str]]:
    codes = filter(str.isalpha, map(str, Locale("en").territories))
    named = [(code, country_name(code)) for code in codes if code not in _NOT_COUNTRIES]
    return [("", "–"), *sorted(named, key=lambda choice: search_key(choice[1]))]
