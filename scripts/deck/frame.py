"""The frame of a face, with *la pinta*: the breaks in its top and bottom that tell the suit."""

BREAKS = {"o": 0, "c": 1, "e": 2, "b": 3}

LEFT, RIGHT, TOP, BOTTOM = 7, 193, 7, 303
RADIUS = 8
BREAK_WIDTH = 14
BREAK_PITCH = 34


def frame(suit: str) -> str:
    sides = (
        f"M{LEFT + RADIUS} {TOP}{_corner(-1, 1)}V{BOTTOM - RADIUS}{_corner(1, 1)}"
        f"M{RIGHT - RADIUS} {BOTTOM}{_corner(1, -1)}V{TOP + RADIUS}{_corner(-1, -1)}"
    )
    lines = _line(TOP, BREAKS[suit]) + _line(BOTTOM, BREAKS[suit])
    return f'<path id="frame-{suit}" d="{sides}{lines}"/>'


def _corner(across: int, down: int) -> str:
    return f"a{RADIUS} {RADIUS} 0 0 0 {across * RADIUS} {down * RADIUS}"


def _line(y: int, breaks: int) -> str:
    first = (LEFT + RIGHT - (breaks - 1) * BREAK_PITCH - BREAK_WIDTH) // 2
    starts = (first + n * BREAK_PITCH for n in range(breaks))
    gaps = "".join(f"H{x}M{x + BREAK_WIDTH} {y}" for x in starts)
    return f"M{LEFT + RADIUS} {y}{gaps}H{RIGHT - RADIUS}"
