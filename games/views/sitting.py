"""Taking a seat. A visitor can take one at an unrated public table, as a guest."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import guest_names, guests
from accounts.guest_names import NameForm
from accounts.login.signed_in import member_of, to_login
from accounts.models import User
from games.guests import naming
from games.models import Table
from games.tables import meanwhile, seating
from games.tables.access import find_table, require_a_place, seat_of
from games.tables.sitting_down import sits_down
from games.wording import refusals


@never_cache
@sits_down
def sit(request: HttpRequest, code: str, leave_other: bool) -> HttpResponse:
    # Taking the seat checks more than seeing the table does, and under the table's lock.
    table, user, is_post = find_table(code), request.user, request.method == "POST"
    is_named = table.is_public and "name" in request.POST and not member_of(user)
    form = guest_names.form_for(user, request.POST if is_named else None)
    try:
        if is_post and user.is_authenticated and not is_named:
            return redirect(_take_seat(request, table, guests.user_or_guest(request), leave_other))
        asks_for_a_name = is_named or not is_post or "make_way" in request.POST
        if member_of(user) or not (table.is_public and asks_for_a_name):
            return redirect(table) if user.pk else to_login(request, table.get_absolute_url())
        return _as_guest(request, table, form, leave_other)
    except guest_names.NameTaken as refusal:
        messages.error(request, refusal.message)
        return redirect("sit", table.code)
    except (refusals.MembersOnly, guest_names.NoNewcomers, guests.TooManyGuests) as refusal:
        messages.info(request, refusal.message)
        return to_login(request, table.get_absolute_url())


def _as_guest(
    request: HttpRequest, table: Table, form: NameForm, leave_other: bool
) -> HttpResponse:
    seats = list(table.seats.select_related("user"))
    if seat_of(request.user, seats):
        return redirect(table)
    # First, so that nobody becomes a guest for a seat that they cannot have.
    require_a_place(request.user, table, seats)
    if obstacle := guest_names.obstacle_to_a_name(request, has_link=False):
        raise obstacle
    company = [seat.user for seat in seats if seat.user and seat.user.is_guest]
    if guest := naming.player_from(request, form, company, has_link=False):
        return redirect(_take_seat(request, table, guest, leave_other))
    if request.method == "POST" and not form.is_bound:
        return redirect("sit", table.code)
    context = {"table": table, "seats": seats, "form": form}
    return render(request, "games/sit.html", context, status=400 if form.errors else 200)


def _take_seat(request: HttpRequest, table: Table, user: User, leave_other: bool) -> Table:
    if "make_way" in request.POST and not leave_other:
        return meanwhile.move_to(table, user)
    seating.take_seat(table, user, leave_other=leave_other)
    return table
