"""The "Invite" dialog, and answering an invitation."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import guest_names, relations
from accounts.login.signed_in import (
    SignedInRequest,
    member_of,
    member_or_guest_required,
    member_required,
)
from accounts.models import User
from accounts.refusals import Refusal, done
from games.engine.house_rules import may_be_rated
from games.engine.storing import write_rules
from games.gatherings import links
from games.models import Table
from games.tables import invitees, seating
from games.tables.access import access_table
from games.tables.rules_form import RulesForm
from games.tables.sitting_down import sits_down
from games.views.links import Link, hosts_link
from games.views.page_data import shareable
from games.wording import refusals
from lobby import invitations, profiles
from lobby.models import Invitation
from lobby.quick_play import USUAL
from lobby.views.friends import with_status
from lobby.views.players import member_or_404

RECENT_GAMES = 10


class NoSuchPlayer(Refusal):
    code = "no_such_player"
    sentence = _("Nobody has the nickname “%(nickname)s”.")


@never_cache
def dialog(request: HttpRequest, code: str) -> HttpResponse:
    table, user = access_table(request.user, code), request.user
    if "link" in request.GET:
        context: dict[str, object] = {"table": table, "link": hosts_link(request, table)}
        return render(request, "games/table/hosts_link.html", context)
    is_host = links.is_hosted_by(table, user)
    link = links.link_of(table) if is_host else None
    context = {"table": table, "held": link, "days": links.LIFETIME.days}
    context["may_change_link"] = is_host and links.may_be_changed_by(table, user)
    if isinstance(user, User) and user.is_member and invitations.may_invite(table, user):
        sent = invitations.unanswered().filter(table=table, sender=user).select_related("recipient")
        context |= {"may_invite": True, "sent": sent}
        context["candidates"] = with_status(_candidates(user, table))
    path = link.link_path if link else "" if is_host else table.get_absolute_url()
    context["link"] = path and Link(shareable(request, path))
    return render(request, "lobby/invite.html", context)


@never_cache
def invited(request: HttpRequest, code: str) -> HttpResponse:
    """For the waiting room: what has come of the viewer's invitations."""
    table, user = access_table(request.user, code), member_of(request.user)
    sent = invitations.not_taken_up(table, user) if user and table.is_waiting else []
    statuses = profiles.statuses(each.recipient for each in sent)
    is_host = table.is_waiting and table.host_id == (request.user.pk or 0)
    removed = invitees.at(table).filter(removed=True).select_related("user") if is_host else ()
    rows = [(each, statuses.get(each.recipient_id)) for each in sent]
    return render(request, "lobby/invited.html", {"sent": rows, "table": table, "removed": removed})


def _candidates(user: User, table: Table) -> list[User]:
    """Friends and recent opponents."""
    recent = user.seats.filter(started_at__isnull=False).order_by("-started_at")
    tables = list(recent.values_list("table", flat=True)[:RECENT_GAMES])
    met = User.objects.filter(seats__table__in=tables).values_list("pk", flat=True)
    known = list(User.objects.members().filter(pk__in={*met, *relations.friend_ids(user)}))
    refused = invitations.obstacles(user, table, known)
    return [each for each in known if each.pk not in refused]


@require_POST
@member_required
def invite(request: SignedInRequest, code: str) -> HttpResponse:
    typed = request.POST.get("nickname", "")[:60]
    recipient = User.objects.meant(typed)
    if recipient is None:
        raise NoSuchPlayer(nickname=typed.strip())
    invitations.invite(access_table(request.user, code), request.user, recipient)
    return done(request)


@require_POST
@member_required
@sits_down
@transaction.atomic
def challenge(request: SignedInRequest, nickname: str, leave_other: bool) -> HttpResponse:
    """Invites from a player's card: to the sender's waiting table, or else to a new one."""
    recipient, table = member_or_404(nickname), seating.active_table(request.user)
    if not (table and table.is_waiting):
        rules = RulesForm(request.POST).valid_rules()
        is_rated = may_be_rated(rules, USUAL["seat_count"]) and not recipient.is_bot
        options = {**USUAL, "access": Table.Access.INVITED, "rated": is_rated}
        options["rules"] = write_rules(rules)
        table = seating.open_table(request.user, leave_other=leave_other, **options)
    if not invitations.unanswered().filter(table=table, recipient=recipient).exists():
        invitations.invite(table, request.user, recipient)
    return redirect(table)


@require_POST
@member_or_guest_required
def set_link(request: SignedInRequest, code: str) -> HttpResponse:
    table = access_table(request.user, code)
    # Or a guest who may play only the computer could make a link, and register by it.
    if not guest_names.has_a_name(request.user):
        raise refusals.MembersOnly
    is_withdrawn = "withdraw" in request.POST
    ends_old = is_withdrawn or "renew" in request.POST
    links.set_link(table, request.user, ends_old=ends_old, makes_new=not is_withdrawn)
    return done(request)


@require_POST
@member_required
@sits_down
def accept(request: SignedInRequest, pk: int, leave_other: bool) -> HttpResponse:
    invitation = get_object_or_404(request.user.invitations_received, pk=pk)
    invitations.accept(invitation, leave_other=leave_other)
    return redirect(invitation.table)


@require_POST
@member_required
def decline(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(request.user.invitations_received, pk=pk)
    invitations.end(invitation, Invitation.Status.DECLINED)
    return done(request)


@require_POST
@member_required
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(request.user.invitations_sent, pk=pk)
    invitations.end(invitation, Invitation.Status.WITHDRAWN)
    return done(request)
