"""The corner index: a numeral over a suit sign, all that is needed to read a card in a fan."""

from .palette import INDEX_COLOURS

# Where the middle of each digit goes.
DIGIT_PLACES = {10: (22, 46), 11: (22, 44), 12: (22, 46)}
SINGLE_DIGIT_PLACE = (28,)


def index(rank: int, suit: str) -> str:
    places = DIGIT_PLACES.get(rank, SINGLE_DIGIT_PLACE)
    digits = "".join(
        f'<use href="#digit-{digit}" x="{x}" y="15"/>'
        for digit, x in zip(str(rank), places, strict=True)
    )
    sign = f'<use href="#sign-{suit}" transform="translate(11 61)scale(.34)"/>'
    corner = f"index-{rank}{suit}"
    return (
        f'<g id="{corner}" color="{INDEX_COLOURS[suit]}">{digits}{sign}</g>'
        f'<use href="#{corner}" transform="rotate(180 100 155)"/>'
    )
