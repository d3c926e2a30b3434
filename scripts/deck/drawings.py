"""Reads the drawings in `parts/`.

A drawing is SVG with two additions. `$name` stands for a colour of the palette or of the suit's
livery, and an element with `data-suits="o c"` is drawn for those suits only. Shapes inherit an
ink outline and no fill from the card.
"""

import re
from pathlib import Path
from string import Template
from xml.etree import ElementTree

from .palette import COLOURS, LIVERIES

PARTS = Path(__file__).parent / "parts"


def drawing(name: str, suit: str | None = None) -> str:
    """The markup inside `parts/<name>.svg`, coloured and dressed for the suit."""
    source = (PARTS / f"{name}.svg").read_text(encoding="utf-8")
    colours = COLOURS | LIVERIES[suit] if suit else COLOURS
    root = ElementTree.fromstring(Template(source).substitute(colours))
    for parent in list(root.iter()):
        # Without this, every shape would be written back with a namespace prefix.
        parent.tag = parent.tag.rpartition("}")[2]
        for child in list(parent):
            suits = child.attrib.pop("data-suits", None)
            if suits is not None and suit not in suits.split():
                parent.remove(child)
    markup = "".join(ElementTree.tostring(child, encoding="unicode") for child in root)
    return re.sub(r"\s+", " ", markup).replace("> <", "><").replace(" />", "/>").strip()
