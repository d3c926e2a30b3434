"""Writes the sprite to `static/cards/deck.svg`."""

from pathlib import Path

from .sprite import build_sprite

SPRITE = Path(__file__).resolve().parents[2] / "static" / "cards" / "deck.svg"

if __name__ == "__main__":
    SPRITE.write_text(build_sprite(), encoding="utf-8", newline="\n")
    print(f"Wrote {SPRITE}")
