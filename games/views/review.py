"""The review of a finished game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from games.after_game import reviews
from games.models import Review, Table
from games.tables.access import seat_of
from games.views.after_game import of_a_finished_game
from games.wording import refusals


@of_a_finished_game
def review(request: HttpRequest, table: Table) -> HttpResponse:
    """A POST asks for the player's own review; either method shows how far it is."""
    seat = seat_of(request.user, table.seats.all())
    if seat is None:
        raise refusals.NotSeated
    if request.method == "POST":
        Review.objects.get_or_create(game_id=table.pk, seat=seat.number)
        return JsonResponse({"type": "done", "message": ""})
    found = Review.objects.filter(game_id=table.pk, seat=seat.number).first()
    findings = found.findings["findings"] if found and found.findings else []
    context = {
        "table": table,
        "review": found,
        "findings": [reviews.in_words(each, table.chosen_rules) for each in findings],
    }
    return render(request, "games/replay/review.html", context)
