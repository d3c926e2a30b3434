"""The keeper's forms: rounds, corrections, comebacks and leaving."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import AnyUser
from accounts.refusals import Refusal, wants_json
from pads import keeping, refusals, writing
from pads.models import Pad
from pads.scoring import sheet_of
from pads.sheets import Row
from pads.typed_rounds import CHINCHON, TypedRound
from pads.views.page import context_of, fields_for

SeatDeed = Callable[[Pad, AnyUser, int | None, int | None], None]


@require_POST
def add_round(request: HttpRequest, code: str) -> HttpResponse:
    pad, typed = _kept_pad(request, code), _typed(request)
    try:
        writing.add_round(pad, request.user, _number(request, "revision"), typed)
    except Refusal as refusal:
        if wants_json(request):
            return _refused(refusal)
        pad.refresh_from_db()
        context = context_of(request, pad, typed.points, _errors(refusal)) | {"refusal": refusal}
        return render(request, "pads/pad.html", context, status=_status(refusal))
    return _done(request, pad)


def correct_round(request: HttpRequest, code: str, number: int) -> HttpResponse:
    pad, typed, refusal = _kept_pad(request, code), None, None
    if request.method == "POST":
        typed = _typed(request)
        try:
            writing.correct_round(pad, request.user, _number(request, "revision"), number, typed)
        except Refusal as error:
            refusal = error
        else:
            return _done(request, pad)
        if wants_json(request):
            return _refused(refusal)
        pad.refresh_from_db()
    sheet = sheet_of(pad)
    if not 0 < number <= len(sheet.rows):
        return redirect(pad)
    row = sheet.rows[number - 1]
    typed = typed or _as_typed(row)
    context = {
        "pad": pad,
        "sheet": sheet,
        "row": row,
        "fields": fields_for(sheet, row.seats, typed.points, _errors(refusal)),
        "returners": [each for each in sheet.players if row.cells[each.seat].may_come_back],
        "closer": typed.closer,
        "refusal": refusal,
    }
    return render(request, "pads/correct.html", context, status=_status(refusal))


@require_POST
def undo(request: HttpRequest, code: str) -> HttpResponse:
    pad = _kept_pad(request, code)
    writing.undo_round(pad, request.user, _number(request, "revision"))
    return _done(request, pad)


@require_POST
def come_back(request: HttpRequest, code: str) -> HttpResponse:
    pad, seat = _kept_pad(request, code), _number(request, "seat")
    revision, after = _number(request, "revision"), _number(request, "after")
    writing.come_back(pad, request.user, revision, seat, after)
    return _done(request, pad)


@require_POST
def for_a_seat(request: HttpRequest, code: str, write: SeatDeed) -> HttpResponse:
    pad = _kept_pad(request, code)
    write(pad, request.user, _number(request, "revision"), _number(request, "seat"))
    return _done(request, pad)


def _kept_pad(request: HttpRequest, code: str) -> Pad:
    pad = get_object_or_404(Pad, code=code)
    keeping.require_keeper(pad, request.user)
    # A guest has nothing but this cookie, so writing renews it.
    if request.method == "POST" and getattr(request.user, "is_guest", False):
        request.session.modified = True
    return pad


def _number(request: HttpRequest, name: str) -> int | None:
    """None if it was left out, and −1, which is no seat and no revision, if it is no number."""
    text = request.POST.get(name, "").strip()
    if not text:
        return None
    return int(text) if text.isdecimal() and len(text) < 10 else -1


def _typed(request: HttpRequest) -> TypedRound:
    return TypedRound(request.POST.getlist("points"), _number(request, "closer"))


def _as_typed(row: Row) -> TypedRound:
    cells = (row.cells[seat] for seat in row.seats)
    points = [
        CHINCHON if cell.is_chinchon else "" if cell.is_missing else str(cell.points)
        for cell in cells
    ]
    return TypedRound([text.replace("-", "−") for text in points], row.entry.closer)


def _errors(refusal: Refusal | None) -> dict[int, str]:
    return refusal.errors if isinstance(refusal, refusals.BadPoints) else {}


def _status(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return 400 if isinstance(refusal, refusals.BadPoints | refusals.WrongCount) else 409


def _refused(refusal: Refusal) -> HttpResponse:
    answer = {**refusal.as_frame(), "errors": _errors(refusal)}
    return JsonResponse(answer, status=_status(refusal))


def _done(request: HttpRequest, pad: Pad) -> HttpResponse:
    return JsonResponse({"type": "done", "message": ""}) if wants_json(request) else redirect(pad)
