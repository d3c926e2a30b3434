"""Reading a list of names as it is pasted from a message or a spreadsheet."""

import csv
import re
from typing import NamedTuple

from accounts import nicknames
from accounts.typed_text import one_line

_MARKER = re.compile(
    r"^(?:[#(\[]?\d{1,3}(?:\ufe0f?\u20e3|[.):\]ºª°-]+|\s+[-–—]|(?=\s))\s*|[^\w\"'¿¡(]+)+"
)
_TRAILING_MARKS = re.compile(r"\s[^\w\s]+$")
_HEADINGS = {
    *("name", "names", "player", "players", "fullname", "firstname", "participants", "list"),
    *("nombre", "nombres", "jugador", "jugadores", "nombreyapellido", "nombreyapellidos"),
    *("nombrecompleto", "participantes", "lista", "socio", "socios", "inscritos"),
    *("ime", "imena", "igrac", "igraci", "imeiprezime", "popis", "sudionici", "clan", "clanovi"),
}
_SURNAMES = {"surname", "lastname", "apellido", "apellidos", "prezime"}
_SUMS = {"total", "totals", "ukupno"}
_COLUMNS = re.compile(r",\s*\"?[+\d]|,[^,]*[,@]|^\s*\d+\s*,")
_CONTACT = re.compile(r"\S+@\S+|\+?\(?\d[\d\s()./-]{5,}\d")


class Reading(NamedTuple):
    names: list[str]
    skipped: list[str]
    """Lines that were taken for a heading, or hold no name."""


def read(pasted: str) -> Reading:
    lines = [line for line in pasted.replace("\0", "").splitlines() if one_line(line)]
    separator = _separator(lines)
    rows = [_cells(line, separator) for line in lines]
    header = next((at for at, row in enumerate(rows[:5]) if _name_columns(row)), None)
    columns = _name_columns(rows[header]) if header is not None else []
    is_marked = [bool(_MARKER.match(one_line(line))) for line in lines]
    # In a list of numbered or bulleted lines, the plain lines above them are its title.
    title_lines = is_marked.index(True) if 2 * sum(is_marked) > len(lines) else 0
    reading = Reading([], [])
    for at, (line, row) in enumerate(zip(lines, rows, strict=True)):
        is_prose = line.rstrip().endswith(":" if is_marked[at] else (":", "!"))
        is_heading = at < title_lines or (header is not None and at <= header) or is_prose
        name = "" if is_heading else _name_in(row, columns)
        if name and name.lower() not in _SUMS:
            reading.names.append(name)
        elif any(row):
            reading.skipped.append(one_line(line))
    return reading


def _separator(lines: list[str]) -> str:
    """The one that most lines have. A comma may also be in a name, as in "García, Ana"."""
    has_a_header = any("," in line and _name_columns(_cells(line, ",")) for line in lines[:5])
    separators = "\t;|," if has_a_header or any(map(_COLUMNS.search, lines)) else "\t;|"
    return max(separators, key=lambda each: sum(each in line for line in lines))


def _cells(line: str, separator: str) -> list[str]:
    return [one_line(cell) for cell in next(csv.reader([line[:1000]], delimiter=separator), [])]


def _name_columns(row: list[str]) -> list[int]:
    """Those that a header row names; a surname's comes after the name's."""
    words = [nicknames.spellings(cell.strip("*_:"))[0] for cell in row]
    first = [at for at, word in enumerate(words) if word in _HEADINGS][:1]
    return first and first + [at for at, word in enumerate(words) if word in _SURNAMES][:1]


def _name_in(row: list[str], columns: list[int]) -> str:
    cells = [_bare(cell) for cell in row]
    if columns and len(cells) > 1:
        return " ".join(cells[at] for at in columns if at < len(cells) and cells[at])
    return next(filter(None, cells), "")


def _bare(cell: str) -> str:
    """Without its number or bullet, or a phone number or an address. Empty if no letter is left."""
    name = " ".join(_MARKER.sub("", _CONTACT.sub("", cell)).split())
    name = _TRAILING_MARKS.sub("", name).strip(" ,;-–—*_()")
    name += ")" * (name.count("(") > name.count(")"))
    return name if any(each.isalpha() for each in name) else ""
