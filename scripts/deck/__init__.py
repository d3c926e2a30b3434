"""Builds the site's Spanish deck, one SVG sprite, from the drawings in `parts/`.

Run `python -m scripts.deck` from the repository root after changing anything here.

Pages reach the sprite by external `<use>` under a strict Content-Security-Policy. So that every
browser draws it alike, it holds plain shapes with presentation attributes and nothing else.
"""
