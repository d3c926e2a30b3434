"""The friends page, and what one player can do about another."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import relations
from accounts.login.signed_in import SignedInRequest, member_required
from accounts.models import Friendship, User
from accounts.refusals import previous_page, wants_json
from lobby import blocking, invitations, profiles
from lobby.moderation.reports import ReportForm, file_report
from lobby.views.players import member_or_404

RELATING: dict[str, Callable[[User, User], None]] = {
    "befriend": relations.befriend,
    "unfriend": relations.unfriend,
    "later": relations.put_aside,
    "block": blocking.block,
    "unblock": relations.unblock,
}
_PRESENT_FIRST = {"online": 0, "playing": 1, None: 2}


def done(request: HttpRequest, sentence: str = "") -> HttpResponse:
    """Answers a script with JSON, and a plain form by going back to its page."""
    if wants_json(request):
        return JsonResponse({"type": "done", "message": sentence})
    if sentence:
        messages.success(request, sentence)
    return HttpResponseRedirect(previous_page(request))


def with_status(players: list[User]) -> list[tuple[User, str | None]]:
    statuses = profiles.statuses(players)
    rows = [(player, statuses.get(player.pk)) for player in players]
    return sorted(rows, key=lambda row: (_PRESENT_FIRST[row[1]], row[0].search_key))


@member_required
def friends(request: SignedInRequest) -> HttpResponse:
    user = request.user
    own = Friendship.objects.filter(Q(asker=user) | Q(asked=user)).select_related("asker", "asked")
    accepted = [each.asked if each.asker == user else each.asker for each in own if each.accepted]
    context = {
        "friends": with_status(accepted),
        "invitable": invitations.invitable(user, accepted),
        "asking": [each.asker for each in own if not each.accepted and each.asked == user],
        "asked": [each.asked for each in own if not each.accepted and each.asker == user],
        "blocked": User.objects.members().filter(blocks_met__blocker=user),
    }
    template = "lobby/friend_lists.html" if "part" in request.GET else "lobby/friends.html"
    return render(request, template, context)


@require_POST
@member_required
def relate(request: SignedInRequest, nickname: str, deed: str) -> HttpResponse:
    if deed not in RELATING:
        raise Http404
    RELATING[deed](request.user, member_or_404(nickname))
    return done(request)


@member_required
def report(request: SignedInRequest, nickname: str) -> HttpResponse:
    accused = member_or_404(nickname)
    form = ReportForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        file_report(request.user, accused, form)
        return done(request, _("Thank you. The moderators will look at it."))
    if form.is_bound and wants_json(request):
        problems = " ".join(str(error) for errors in form.errors.values() for error in errors)
        return JsonResponse(
            {"type": "error", "code": "bad_report", "message": problems}, status=400
        )
    template = "lobby/report_form.html" if "part" in request.GET else "lobby/report.html"
    return render(request, template, {"form": form, "player": accused})
