"""A pad's page, its live part, and its sheet for programs."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.house_rules import nearest_preset
from games.views.links import Link
from games.views.page_data import shareable
from pads.models import Pad
from pads.scoring import sheet_of
from pads.sheets import PadPlayer, Sheet


class PointsField(NamedTuple):
    player: PadPlayer
    is_asked: bool
    value: str
    error: str


def fields_for(
    sheet: Sheet, seats: Sequence[int], typed: Sequence[str], errors: Mapping[int, str]
) -> list[PointsField]:
    values = dict(zip(seats, typed, strict=False))
    return [
        PointsField(each, each.seat in seats, values.get(each.seat, ""), errors.get(each.seat, ""))
        for each in sheet.players
    ]


def context_of(
    request: HttpRequest,
    pad: Pad,
    typed: Sequence[str] = (),
    errors: Mapping[int, str] | None = None,
) -> dict[str, Any]:
    sheet, is_keeper = sheet_of(pad), pad.is_kept_by(request.user)
    asked = sheet.seats_in if is_keeper and sheet.takes_a_round else []
    return {
        "pad": pad,
        "sheet": sheet,
        "is_keeper": is_keeper,
        "fields": fields_for(sheet, asked, typed, errors or {}),
        "preset": nearest_preset(pad.chosen_rules),
        "link": Link(shareable(request, pad.get_absolute_url())),
    }


@require_safe
@never_cache
def pad_page(request: HttpRequest, code: str) -> HttpResponse:
    template = "pads/body.html" if "part" in request.GET else "pads/pad.html"
    return render(request, template, context_of(request, get_object_or_404(Pad, code=code)))


@require_safe
@never_cache
def sheet_json(request: HttpRequest, code: str) -> HttpResponse:
    pad = get_object_or_404(Pad, code=code)
    sheet = sheet_of(pad)
    return JsonResponse(
        {
            "players": [
                {
                    "name": player.name,
                    "total": player.total,
                    "out": player.is_out,
                    "place": player.place,
                    "left": player.has_left,
                    "comes_back_at": player.comes_back_at,
                }
                for player in sheet.players
            ],
            "rounds": [
                [None if cell.total is None else cell.points for cell in row.cells]
                for row in sheet.counted
            ],
            "winner": sheet.winner and sheet.winner.seat,
            "dealer": sheet.dealer and sheet.dealer.seat,
            "incomplete_round": sheet.incomplete and sheet.incomplete.number,
            "revision": pad.revision,
        }
    )
