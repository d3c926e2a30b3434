"""Choosing one's own rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.refusals import previous_page
from games.tables import my_rules
from games.tables.rules_form import RulesForm


@never_cache
def choose_rules(request: HttpRequest) -> HttpResponse:
    """A POST from another page goes back there."""
    typed = request.POST if request.method == "POST" else None
    form = RulesForm(typed, initial=my_rules.choices_of(request))
    if form.is_valid():
        return my_rules.keep(request, redirect(previous_page(request)), form.rules())
    status = 400 if form.is_bound else 200
    return render(request, "games/my_rules.html", {"form": form}, status=status)
