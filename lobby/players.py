"""Pages about one player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User


def player_card(request: HttpRequest, nickname: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(nickname))
    finished = player.seats.filter(table__game__winner__isnull=False)
    figures = {"games": finished.count(), "wins": finished.filter(place=1).count()}
    return render(request, "lobby/player_card.html", {"player": player, **figures})
