"""Which preset a player probably knows."""

from django.utils.translation.trans_real import parse_accept_lang_header

BY_COUNTRY = {"AR": "argentina", "UY": "conga", "ES": "traditional", "HR": "standard"}


def suggested_preset(country: str, accept_language: str) -> str:
    """By the profile's country, then by the regions of the browser's languages."""
    languages = [tag for tag, _ in parse_accept_lang_header(accept_language)]
    for place in (country, *(tag.partition("-")[2].upper() for tag in languages)):
        if place in BY_COUNTRY:
            return BY_COUNTRY[place]
    speaks_spanish = languages and languages[0].partition("-")[0] == "es"
    return "traditional" if speaks_spanish else "standard"
