"""The page behind a table's link: sitting down, or asking for one's seat from another browser."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guest_names, guests
from accounts.guest_names import NameForm
from accounts.login import signup_policy
from accounts.login.signed_in import (
    RETURNING_TO,
    SignedInRequest,
    member_of,
    member_or_guest_required,
    to_login,
)
from accounts.models import User
from accounts.refusals import Refusal, done
from games.guests import seat_claims
from games.guests.naming import player_named
from games.models import Table
from games.tables.access import require_a_place
from games.tables.sitting_down import sits_down
from games.wording import refusals
from lobby import links


class ClaimForm(forms.Form):
    seat = forms.IntegerField(min_value=1, max_value=2**62)


@never_cache
@sits_down
def join(request: HttpRequest, token: str, leave_other: bool) -> HttpResponse:
    own = isinstance(request.user, User) and links.own_table_with(token, request.user)
    if "part" in request.GET:
        return _claim_status(request, token, own or None)
    if own:
        return redirect(own)
    if request.method != "POST":
        return _page(request, token, guest_names.form_for(request.user))
    if "seat" in request.POST:
        return _claim(request, token, leave_other)
    if "name" in request.POST and not member_of(request.user):
        return _join_as_guest(request, token, leave_other)
    if isinstance(request.user, User) and guest_names.has_a_name(request.user):
        return redirect(links.join_by_link(token, request.user, leave_other=leave_other))
    return to_login(request, request.path)


def _join_as_guest(request: HttpRequest, token: str, leave_other: bool) -> HttpResponse:
    form = NameForm(request.POST)
    if form.is_valid():
        try:
            # First, so that nobody becomes a guest for a seat that they cannot have.
            table = _table_with_a_place(request, token)
            if table.rated:
                raise refusals.MembersOnly
            guest_names.require_free(
                form.cleaned_data["name"], User.objects.filter(seats__table=table)
            )
            guest = player_named(request, form.cleaned_data["name"], has_link=True)
            return redirect(links.join_by_link(token, guest, leave_other=leave_other))
        except refusals.SeatedElsewhere:
            raise
        except Refusal as refusal:
            form.add_error("name", forms.ValidationError(refusal.message, refusal.code))
    return _page(request, token, form)


def _table_with_a_place(request: HttpRequest, token: str) -> Table:
    table = links.link_with(token).table
    seats = list(table.seats.all())
    # A guest at a rated table is shown the way to register instead.
    if isinstance(request.user, User) and not (request.user.is_guest and table.rated):
        require_a_place(request.user, table, seats, has_link=True)
    elif len(seats) >= table.seat_count:
        raise refusals.TableFull
    return table


def _page(request: HttpRequest, token: str, form: NameForm) -> HttpResponse:
    member, reason = member_of(request.user), None
    try:
        link = links.valid_link(token)
    except Refusal as refusal:
        return _no_entry(request, refusal)
    try:
        table = _table_with_a_place(request, token)
    except Refusal as refusal:
        table, reason = links.latest_table(link), refusal
    seats = list(seat_claims.claimable(table))
    if reason and (isinstance(reason, refusals.NotYourTable) or not seats):
        return _no_entry(request, reason)
    if not (member or reason):
        signup_policy.note_invitation(request, link.until)
    context = {
        "table": table,
        "form": form,
        "reason": reason and reason.message,
        "guest_seats": seats,
        "is_name_taken": form.has_error("name", guest_names.NameTaken.code),
        "claim": seat_claims.claim_of(request.user, table),
        "may_be_guest": not (table.rated or guest_names.obstacle_to_a_name(request, has_link=True)),
        "may_register": signup_policy.admits(has_link=True),
        # Somebody who comes back here from logging in has already chosen to sit down.
        "has_accepted": request.session.pop(RETURNING_TO, None) == request.path,
        "preview_language": table.host and preview_language(table.host),
    }
    return render(request, "lobby/join.html", context, status=400 if form.errors else 200)


def preview_language(sender: User) -> str:
    """A messenger fetches a preview once for all its readers, who share the sender's language."""
    return sender.language or translation.get_language()


def _no_entry(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"reason": refusal.message, "may_have_a_seat": not member_of(request.user)}
    return render(request, "games/no_entry.html", context, status=410)


def _claim(request: HttpRequest, token: str, leave_other: bool) -> HttpResponse:
    table, form = links.latest_table(links.valid_link(token)), ClaimForm(request.POST)
    if "withdraw" in request.POST and isinstance(request.user, User):
        seat_claims.withdraw(table, request.user)
    elif form.is_valid() and seat_claims.claimable(table).filter(pk=form.cleaned_data["seat"]):
        claimant = guests.user_or_guest(request)
        seat_claims.ask(table, form.cleaned_data["seat"], claimant, leave_other=leave_other)
    else:
        raise seat_claims.NoSuchSeat
    return redirect(request.path)


def _claim_status(request: HttpRequest, token: str, own: Table | None) -> HttpResponse:
    claim = (
        None
        if own
        else seat_claims.claim_of(request.user, links.latest_table(links.valid_link(token)))
    )
    return render(request, "lobby/claim_status.html", {"own": own, "claim": claim})


@require_POST
@member_or_guest_required
def answer_claim(request: SignedInRequest, pk: int) -> HttpResponse:
    # Another player may just have answered it.
    if claim := seat_claims.to_answer(request.user).filter(pk=pk).first():
        seat_claims.answer(claim, hands_back="refuse" not in request.POST)
    return done(request)
