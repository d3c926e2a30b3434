"""The "New game" page. A visitor opens a private table with nothing but a name."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import guest_names
from accounts.login.signed_in import member_of, to_login
from accounts.models import User
from accounts.refusals import previous_page
from games.guests.naming import player_from
from games.models import Table
from games.tables import seating
from games.tables.durations import form_data
from games.tables.forms import WITH_MY_PEOPLE, GuestTableForm, NewTableForm, last_choices
from games.tables.rules_form import suggested_preset
from games.tables.sitting_down import sits_down


@sits_down
def new_table(request: HttpRequest, leave_other: bool) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    member, asked = member_of(request.user), request.GET if typed is None else typed
    is_private = asked.get("access", "").strip().lower() == Table.Access.INVITED
    if not (member or (is_private and (typed is None or "name" in typed))):
        return to_login(
            request, request.get_full_path() if typed is None else previous_page(request)
        )
    if obstacle := guest_names.obstacle_to_a_name(request, has_link=False):
        return render(request, "games/no_entry.html", {"reason": obstacle.message}, status=403)
    initial = _usual_choices(request) | (WITH_MY_PEOPLE if is_private else {})
    initial |= {
        name: request.GET[name] for name in ("name", "preset", "limit") if request.GET.get(name)
    }
    form = (NewTableForm if member else GuestTableForm)(typed, initial=initial)
    if form.is_valid() and (host := member or player_from(request, form, has_link=False)):
        User.objects.filter(pk=host.pk).update(last_rules=form.cleaned_data["rules"])
        return redirect(seating.open_table_once(host, leave_other=leave_other, **form.options()))
    last_rules = getattr(request.user, "last_rules", {})
    context = {"form": form, "last_rules": last_rules, "data": form_data()}
    return render(request, "games/new_table.html", context, status=400 if form.is_bound else 200)


def _usual_choices(request: HttpRequest) -> dict[str, object]:
    name = {} if member_of(request.user) else {"name": guest_names.name_of(request.user)}
    return {**name, **usual_rules(request)}


def usual_rules(request: HttpRequest) -> dict[str, str]:
    user, languages = request.user, request.headers.get("Accept-Language", "")
    if isinstance(user, User) and user.last_rules:
        return last_choices(user)
    return {"preset": suggested_preset(getattr(user, "country", ""), languages)}
