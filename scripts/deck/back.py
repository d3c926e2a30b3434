"""The back: a gold trellis on wine red under a medallion, the same either way up."""

from .drawings import drawing
from .palette import COLOURS

# The trellis is built of whole diamonds, as nothing may be clipped.
LEFT, TOP = 20, 20
COLUMNS, ROWS = 8, 9
WIDTH, HEIGHT = 20, 30


def back() -> str:
    return drawing("back-field") + _trellis() + drawing("back-medallion")


def _trellis() -> str:
    across, down = WIDTH // 2, HEIGHT // 2
    tops = [
        (LEFT + column * WIDTH + across, TOP + row * HEIGHT)
        for row in range(ROWS)
        for column in range(COLUMNS)
    ]
    diamonds = "".join(_diamond(x, y, across, down) for x, y in tops)
    studs = "".join(_diamond(x, y + down - 4.5, 3, 4.5) for x, y in tops)
    return (
        f'<path d="{diamonds}" fill="{COLOURS["wine_dark"]}" stroke="{COLOURS["gold_dark"]}"'
        f' stroke-width="1"/><path d="{studs}" fill="{COLOURS["gold"]}" stroke="none"/>'
    )


def _diamond(x: float, y: float, across: float, down: float) -> str:
    return f"M{x} {y}l{across} {down}-{across} {down}-{across}-{down}z"
