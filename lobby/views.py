from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lobby.listing import open_tables


def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/lobby.html", {"tables": open_tables()})
