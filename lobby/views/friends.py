"""The friends page, and what one player can do about another."""

from collections.abc import Callable

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import relations
from accounts.login.signed_in import (
    SignedInRequest,
    member_or_guest_required,
    member_required,
    to_login,
)
from accounts.models import Friendship, User
from accounts.refusals import bad_form, done, previous_page, wants_json
from lobby import blocking, invitations, profiles
from lobby.moderation.reports import ReportForm, file_report
from lobby.views.players import member_or_404, met_by

RELATING: dict[str, Callable[[User, User], None]] = {
    "befriend": relations.befriend,
    "unfriend": relations.unfriend,
    "later": relations.put_aside,
    "block": blocking.block,
    "unblock": relations.unblock,
}
_PRESENT_FIRST = {"online": 0, "playing": 1, None: 2}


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
        "blocked": relations.blocked_by(user),
    }
    template = "lobby/friend_lists.html" if "part" in request.GET else "lobby/friends.html"
    return render(request, template, context)


@require_POST
@member_or_guest_required
def relate(request: SignedInRequest, nickname: str, deed: str) -> HttpResponse:
    """A guest has no friends, but blocks and is blocked by those whom they have met."""
    user = request.user
    other = met_by(user, nickname) if deed in ("block", "unblock") else None
    if not (other or user.is_member):
        return to_login(request, previous_page(request))
    if deed not in RELATING:
        raise Http404
    RELATING[deed](user, other or member_or_404(nickname))
    return done(request)


@member_or_guest_required
def report(request: SignedInRequest, nickname: str) -> HttpResponse:
    if not (accused := met_by(request.user, nickname)):
        if request.user.is_guest:
            return to_login(request, request.get_full_path())
        raise Http404
    form = ReportForm(request.POST or None, initial=request.GET.dict())
    if form.is_valid():
        file_report(request.user, accused, form)
        then = accused.get_absolute_url() if accused.is_member else "/"
        return done(request, _("Thank you. The moderators will look at it."), then)
    if form.is_bound and wants_json(request):
        return bad_form("bad_report", form)
    template = "lobby/report_form.html" if "part" in request.GET else "lobby/report.html"
    return render(request, template, {"form": form, "player": accused})
