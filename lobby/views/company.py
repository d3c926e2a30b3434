"""Finding somebody to play with: quick play, the offer of a table, and a notice of one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import guest_names, guests
from accounts.login.signed_in import (
    SignedInRequest,
    member_of,
    member_or_guest_required,
    to_login,
)
from accounts.models import Connection, User
from accounts.refusals import done, previous_page
from games.engine.house_rules import may_be_rated
from games.engine.lengths import LENGTHS
from games.engine.rules import LIMITS, SEAT_COUNTS, STANDARD
from games.guests import naming
from games.models.tables import NO_CLOCK, TURN_SECONDS
from games.tables import meanwhile, my_rules, seating
from games.tables.forms import YesOrNo
from games.tables.rules_form import RulesForm, names_rules
from games.tables.sitting_down import sits_down
from lobby import seekers
from lobby.quick_play import USUAL, quick_play

CHOICES = {
    "limit": LIMITS,
    "seat_count": SEAT_COUNTS,
    "seconds": tuple(each for each in TURN_SECONDS if each != NO_CLOCK),
}
SHORTEST_PAUSE_SECONDS = 2
OFFERS_A_SECOND = 10
"""At most, on the whole site. The more people are on it, the less often each page asks."""


@require_POST
@sits_down
def play_quickly(request: HttpRequest, leave_other: bool) -> HttpResponse:
    wishes = _wishes(request)
    if guest_names.has_a_name(request.user):
        player: User | None = guests.user_or_guest(request)
    elif "name" in request.POST:
        form = guest_names.form_for(request.user, request.POST)
        if not (player := naming.player_from(request, form, has_link=False)):
            return render(request, "lobby/anyone.html", {"anyone_form": form}, status=400)
    else:
        return to_login(request, previous_page(request))
    assert player
    make_way = "make_way" in request.POST
    return redirect(quick_play(player, wishes, leave_other=leave_other, make_way=make_way))


def _wishes(request: HttpRequest) -> dict[str, Any]:
    sent = request.POST
    wishes: dict[str, Any] = {
        name: value
        for name, values in CHOICES.items()
        for value in values
        if sent.get(name, "").strip().lower() == str(value)
    }
    if length := LENGTHS.get(sent.get("limit", "").strip().lower()):
        wishes |= length._asdict()
    if names_rules(sent):
        wishes["rules"] = RulesForm(sent).valid_rules()
    if sent.get("rated"):
        is_possible = may_be_rated(wishes.get("rules", STANDARD), (USUAL | wishes)["seat_count"])
        is_wanted = YesOrNo().value_from_datadict(sent, None, "rated")
        wishes["rated"] = bool(is_wanted and is_possible and member_of(request.user))
    return wishes


@require_safe
@never_cache
def offer(request: HttpRequest) -> HttpResponse:
    """A part of a table's page: somebody else who is looking for a game.

    With `waiting` it is for the waiting room, and compares their table with one's own.
    """
    user, own = request.user, seating.active_table(request.user)
    is_alone = isinstance(user, User) and own and meanwhile.waits_alone(own, user)
    is_for_waiting = "waiting" in request.GET
    is_free = is_alone or not (is_for_waiting or (own and not own.policy.is_solo))
    rules = own.chosen_rules if own and is_for_waiting else my_rules.rules_of(request)
    context = {
        "table": seekers.nearest(user, rules) if isinstance(user, User) and is_free else None,
        "own": own,
        "rules": rules,
        "pause": max(SHORTEST_PAUSE_SECONDS, Connection.objects.count() // OFFERS_A_SECOND),
    }
    template = "lobby/nearest_table.html" if is_for_waiting else "lobby/seeker.html"
    return render(request, template, context)


@require_POST
@member_or_guest_required
def ask_for_open_tables(request: SignedInRequest) -> HttpResponse:
    """The notice is about the player's rules, so a guess at them is stored now."""
    user = request.user
    user.is_told_of_open_tables = "stop" not in request.POST
    user.save(update_fields=["is_told_of_open_tables"])
    if user.is_told_of_open_tables:
        my_rules.keep_on_account(user, my_rules.rules_of(request))
    return done(request)
