"""The "New game" page. A visitor opens an unrated table with nothing but a name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import guest_names
from accounts.login.signed_in import member_of, to_login
from accounts.refusals import bad_form, previous_page, wants_json
from games.engine.house_rules import values_of
from games.engine.rules import Rules
from games.guests.naming import player_from
from games.models import Table
from games.tables import my_rules, seating
from games.tables.durations import form_data
from games.tables.forms import WITH_MY_PEOPLE, GuestTableForm, NewTableForm
from games.tables.rules_form import RulesForm
from games.tables.sitting_down import sits_down


@sits_down
def new_table(request: HttpRequest, leave_other: bool) -> HttpResponse:
    typed, member = request.POST if request.method == "POST" else None, member_of(request.user)
    if not (member or typed is None or "name" in typed):
        return to_login(request, previous_page(request))
    if obstacle := guest_names.obstacle_to_a_name(request, has_link=False):
        if typed is not None:
            return render(request, "games/no_entry.html", {"reason": obstacle.message}, status=403)
        messages.info(request, obstacle.message)
        return to_login(request, request.get_full_path())
    form = (NewTableForm if member else GuestTableForm)(typed, initial=_first_choices(request))
    if form.is_valid() and (host := member or player_from(request, form, has_link=False)):
        table = seating.open_table_once(host, leave_other=leave_other, **form.options())
        if not request.POST.get("preset") or "only_here" in request.POST:
            return redirect(table)
        rules = _with_those_left_out(form, my_rules.choices_of(request))
        return my_rules.keep(request, redirect(table), rules)
    if form.errors and wants_json(request):
        return bad_form("bad_table", form)
    data = form_data() | {"myRules": values_of(my_rules.rules_of(request))}
    context = {"form": form, "data": data}
    return render(request, "games/new_table.html", context, status=400 if form.is_bound else 200)


def _first_choices(request: HttpRequest) -> dict[str, object]:
    asked = {name: it for name in ("name", "limit") if (it := request.GET.get(name))}
    is_private = request.GET.get("access", "").strip().lower() == Table.Access.INVITED
    return {
        **({} if member_of(request.user) else {"name": guest_names.name_of(request.user)}),
        **my_rules.choices_of(request),
        **(WITH_MY_PEOPLE if is_private else {}),
        **asked,
    }


def _with_those_left_out(form: RulesForm, own: dict[str, str]) -> Rules:
    """The form leaves out an option that cannot apply at its table, which does not undo it."""
    merged = RulesForm(own | dict(form.data.items()))
    is_same_preset = own["preset"] == form.cleaned_data["preset"]
    return merged.rules() if is_same_preset and merged.is_valid() else form.rules()
