"""A member's bots: making one, replacing its token, and deleting it."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_POST

from accounts import bots
from accounts.login import tokens
from accounts.login.signed_in import SignedInRequest, member_required
from accounts.models import User
from accounts.refusals import bad_form, wants_json
from chinchon_site.people import person
from games.views.page_data import shareable
from lobby.views.friends import with_status


@never_cache
@member_required
@sensitive_variables()
def own_bots(request: SignedInRequest) -> HttpResponse:
    form = bots.BotForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _showing_once(request, *bots.make(request.user, form.cleaned_data["name"]))
    if form.is_bound and wants_json(request):
        return bad_form("bad_name", form)
    context: dict[str, object] = {
        "form": form,
        "rows": with_status(list(bots.bots_of(request.user))),
    }
    context["games_a_day"] = settings.CHINCHON_BOT_GAMES_A_DAY
    context["obstacle"] = bots.obstacle_to_making(request.user)
    template = "bots/list.html" if "part" in request.GET else "bots/own.html"
    return render(request, template, context, status=400 if form.is_bound else 200)


@require_POST
@never_cache
@member_required
@sensitive_variables()
def replace_token(request: SignedInRequest, pk: int) -> HttpResponse:
    bot = get_object_or_404(bots.bots_of(request.user), pk=pk)
    return _showing_once(request, bot, tokens.renew(bot))


@require_POST
@member_required
def delete_bot(request: SignedInRequest, pk: int) -> HttpResponse:
    person.erase(get_object_or_404(bots.bots_of(request.user), pk=pk))
    messages.success(request, _("The bot has been deleted."))
    return redirect("own_bots")


def _showing_once(request: SignedInRequest, bot: User, token: str) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"token": token})
    command = f"CHINCHON_TOKEN=… chinchon bot mine.py:choose --site {shareable(request, '/')}"
    context = {"bot": bot, "token": token, "command": command}
    return render(request, "bots/token.html", context, status=201)
