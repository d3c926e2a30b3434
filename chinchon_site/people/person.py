"""Moving a guest's things to their account or other browser, the export, and the deletion."""

from collections import defaultdict
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import bots, guests, relations, sanctions
from accounts.addresses import mail, outbox
from accounts.models import User
from broadcast.nudges import Topic, nudge, nudge_about
from chinchon_site.people.relations import RELATIONS
from competitions.clubs import members
from competitions.models import Club, Membership
from games.guests.transfers import Transfer
from games.models.outcomes import PutOutBy
from games.tables import deal_sets, seating
from lobby.moderation import actions, reports

_PROFILE = (
    "username",
    "email",
    "language",
    "avatar",
    "country",
    "about",
    "date_joined",
    "last_login",
    "lost_nickname",
    "guest_name",
    "notices_off",
    "is_told_of_open_tables",
    "rules",
    "computer_pace",
    "invitations_from_friends_only",
)


def after_login(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := guests.take_former_guest(request):
        has_played = guest.seats.filter(started_at__isnull=False).exists()
        transfer(Transfer(guest, user))
        if has_played:
            kept = _("The games that you played as a guest are in your account.")
            messages.success(request, kept)


@transaction.atomic
def transfer(moving: Transfer) -> None:
    guest, heir = moving.guest, moving.heir
    deal_sets.lock_players([guest, heir])
    for relation in RELATIONS:
        if relation.transfer:
            relation.transfer(relation, moving)
    _end_what_the_heir_may_not_hold(heir)
    nudge_about(heir.pk)
    results = (guest.seats, guest.tournament_entries, guest.pad_lines)
    if moving.is_whole and not any(each.exists() for each in results):
        guest.delete()


def _end_what_the_heir_may_not_hold(heir: User) -> None:
    """A ban, a block or a removal under one name holds for what came with the other."""
    refused = heir.memberships.filter(state=Membership.State.REFUSED)
    for club in Club.objects.filter(memberships__in=refused).order_by("pk"):
        members.end_rights(club, heir)
    if heir.is_banned:
        seating.leave_all_tables(heir, PutOutBy.MODERATORS)
    elif table := seating.active_table(heir):
        seating.unseat_if_unwelcome(table, heir)


def export(user: User) -> dict[str, Any]:
    parts: dict[str, list[object]] = defaultdict(list)
    for relation in RELATIONS:
        for name, read in relation.export.items():
            parts[name] += read(relation.rows_of(user))
    statistics = getattr(user, "statistics", None)
    return {
        "profile": {name: getattr(user, name) for name in _PROFILE},
        "statistics": statistics.counts if statistics else {},
        "progress": statistics.progress if statistics else {},
        # Not the text, whose link would let a reader of this file in.
        "recent_mail": list(outbox.to(user.email).values("subject", "state", "changed_at")),
        **parts,
    }


@transaction.atomic
def erase(user: User) -> None:
    """The user's row stays, with no name, so that the opponents' games stay whole."""
    for bot in bots.bots_of(user):
        erase(bot)
    asked = user.friendships_asked.values_list("asked", flat=True)
    nudge(Topic.FRIENDS, *relations.friend_ids(user), *asked)
    addresses = EmailAddress.objects.filter(user=user)
    typed = {user.email, *(each.email for each in addresses)} - {""}
    # An address that was only typed may be a stranger's, who must not inherit a ban.
    confirmed = {each.email for each in addresses if each.verified}
    sanctions.keep_ban_beyond_deletion(user, confirmed if mail.is_set_up() else typed)
    for address in typed:
        outbox.to(address).delete()
    for relation in RELATIONS:
        if relation.erase:
            relation.erase(relation, user)
    reports.forget_lines_of(user)
    # No nickname can hold a #, so this one is free.
    anonymous = f"anon#{user.pk}"
    actions.forget_names_of(user, anonymous)
    user.username, user.lost_nickname, user.guest_name = anonymous, "", ""
    user.email = user.about = user.country = user.language = user.after_login = ""
    user.rules, user.is_told_of_open_tables = {}, False
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    nudge_about(user.pk)
