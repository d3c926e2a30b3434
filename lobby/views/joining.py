"""The page behind a gathering's link: coming to its next table, or saying who one is."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache

from accounts import guest_names, guests
from accounts.guest_names import NameForm
from accounts.login import signup_policy
from accounts.login.signed_in import RETURNING_TO, member_of, to_login
from accounts.models import User
from accounts.refusals import Refusal
from games.gatherings import links
from games.gatherings.circles import Circle
from games.guests import claims, naming
from games.models import Admission, Table
from games.tables import rematches
from games.tables.sitting_down import sits_down
from games.wording import refusals


class ClaimForm(forms.Form):
    seat = forms.IntegerField(min_value=1, max_value=2**62)


@never_cache
@sits_down
def join(request: HttpRequest, token: str, leave_other: bool) -> HttpResponse:
    is_post = request.method == "POST"
    is_named = is_post and "name" in request.POST and not member_of(request.user)
    form = guest_names.form_for(request.user, request.POST if is_named else None)
    try:
        link = links.find(token)
        circle = Circle.of(link.gathering)
        if own := circle.own_table(request.user, or_paused=True):
            return _lead_to(request, own)
        links.require_open(link, circle, request.user)
    except Refusal as refusal:
        if is_post and not is_named:
            raise
        return _no_entry(request, refusal)
    if is_post and acts_on_a_claim(request, circle, form):
        return redirect(request.path)
    if is_named and (table := _join_as_guest(request, link, circle, form, leave_other)):
        return redirect(table)
    if is_named or not is_post:
        return _page(request, link, circle, form)
    if not guest_names.has_a_name(request.user):
        return to_login(request, request.path)
    return redirect(links.join(link, guests.user_or_guest(request), leave_other=leave_other))


def _lead_to(request: HttpRequest, table: Table) -> HttpResponse:
    if "part" in request.GET:
        return render(request, "lobby/join_body.html", {"own_table": table})
    return redirect(table)


def _join_as_guest(
    request: HttpRequest, link: Admission, circle: Circle, form: NameForm, leave_other: bool
) -> Table | None:
    """None if the page now says why not."""
    try:
        # First, so that nobody becomes a guest for a seat that they cannot have.
        if not links.next_table(link, circle, request.user).admits_guests:
            raise refusals.MembersOnly
        guest = naming.player_from(request, form, circle.people, has_link=True)
        return links.join(link, guest, leave_other=leave_other) if guest else None
    except refusals.SeatedElsewhere:
        raise
    except Refusal as refusal:
        naming.show_on(form, refusal)
        return None


def _page(request: HttpRequest, link: Admission, circle: Circle, form: NameForm) -> HttpResponse:
    latest, reason = links.latest_table(link.gathering), None
    try:
        table = links.next_table(link, circle, request.user)
    except refusals.MembersOnly:
        # A guest at a rated table is shown the way to register instead.
        table = latest
    except Refusal as refusal:
        table, reason = latest, refusal
    seats = claims.seats_on_offer(circle)
    if reason and (isinstance(reason, refusals.NotYourTable) or (latest.is_public and not seats)):
        return _no_entry(request, reason, circle)
    if not (member_of(request.user) or reason):
        signup_policy.note_invitation(request, link.until)
    host = table.host if table.pk else latest.host
    context = guest_context(request, circle, form) | {
        "table": table,
        "host": host,
        "before": Table.objects.unfinished_game(table.gathering_id),
        "paused": circle.tables_of(request.user).last(),
        "reason": reason and reason.message,
        "seats_kept_until": reason and rematches.prospects_of(table.gathering_id).until,
        "guest_seats": [] if request.user in [seat.user for seat in seats] else seats,
        "is_a_guest_missed": any(
            seat.active and seat.started_at and seat.away_since for seat in seats
        ),
        "may_be_guest": table.admits_guests
        and not guest_names.obstacle_to_a_name(request, has_link=True),
        "may_register": signup_policy.admits(has_link=True),
        # Somebody who comes back here from logging in has already chosen to sit down.
        "has_accepted": request.session.pop(RETURNING_TO, None) == request.path,
        "preview_language": host and preview_language(host),
    }
    template = "lobby/join_body.html" if "part" in request.GET else "lobby/join.html"
    return render(request, template, context, status=400 if form.errors else 200)


def preview_language(sender: User) -> str:
    """A messenger fetches a preview once for all its readers, who share the sender's language."""
    return sender.language or translation.get_language()


def _no_entry(request: HttpRequest, refusal: Refusal, circle: Circle | None = None) -> HttpResponse:
    context: dict[str, Any] = {"reason": refusal.message, "circle": circle}
    if "part" in request.GET:
        return render(request, "lobby/join_body.html", context | {"is_closed": True})
    context["may_have_a_seat"] = not member_of(request.user)
    return render(request, "games/no_entry.html", context, status=410)


def guest_context(request: HttpRequest, circle: Circle, form: NameForm) -> dict[str, Any]:
    """For a page that asks a visitor's name, and offers to claim it if a guest has it."""
    return {
        "circle": circle,
        "form": form,
        "namesake": claims.namesake(request, circle, form),
        "claim": claims.claim_of(request.user, circle),
    }


def acts_on_a_claim(request: HttpRequest, circle: Circle, form: NameForm) -> bool:
    """False for a POST that neither makes a claim nor withdraws one."""
    if "withdraw" in request.POST:
        claims.withdraw(circle.gathering, request.user)
    elif "seat" in request.POST:
        tapped = ClaimForm(request.POST)
        on_offer = {seat.pk: seat.user for seat in claims.seats_on_offer(circle)}
        if not (guest := tapped.is_valid() and on_offer.get(tapped.cleaned_data["seat"])):
            raise claims.NotClaimable
        claims.ask(request, circle.gathering, guest)
    elif "claim" in request.POST and (guest := claims.namesake(request, circle, form)):
        claims.ask(request, circle.gathering, guest)
    else:
        return False
    return True
