"""Everything stored about one player: handing it over, and erasing it."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import F, Q

from accounts import relations, sanctions
from accounts.addresses import mail, outbox
from accounts.models import Block, EndedRequest, Friendship, OutgoingNotice, User
from broadcast.nudges import Topic, nudge, nudge_about
from competitions.challenges import players as challengers
from competitions.clubs import members
from competitions.tournaments import personal as entrants
from games.models import SeatClaim, Table
from games.ranking import boards
from games.tables import seating
from lobby import invitations
from lobby.models import Invitation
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
)


def export(user: User) -> dict[str, Any]:
    # Finished games only, and no moves: a running game's would give cards away.
    games = user.seats.filter(table__status=Table.Status.OVER).order_by("started_at")
    friendships = Friendship.objects.filter(Q(asker=user) | Q(asked=user))
    invited = Invitation.objects.filter(Q(sender=user) | Q(recipient=user))
    paused = user.seats.filter(table__paused_at__isnull=False)
    notices = OutgoingNotice.objects.filter(subscription__user=user)
    of_clubs = user.reports_made.filter(subject_type__model="club")
    of_players = user.reports_made.exclude(accused=None)
    parts = {
        "addresses": EmailAddress.objects.filter(user=user).values("email", "verified"),
        # Not the text, whose link would let a reader of this file in.
        "recent_mail": outbox.to(user.email).values("subject", "state", "changed_at"),
        "social_accounts": SocialAccount.objects.filter(user=user).values("provider", "extra_data"),
        "friendships": friendships.values("asker__username", "asked__username", "accepted"),
        "ended_requests": user.requests_ended.values("asked__username", "declined", "ended_at"),
        "blocks": user.blocks_made.values("blocked__username"),
        "invitations": invited.values("sender__username", "recipient__username", "status"),
        "ratings": user.ratings.values("kind", "mu", "sigma", "games"),
        "games": games.values(
            "table__code",
            "table__limit",
            "table__rounds",
            "started_at",
            "place",
            "total",
            "exit",
            "rating",
        ),
        "paused_games": paused.values("table__code", "table__paused_at", "started_at"),
        "clubs": user.memberships.values("club__name", "state", "is_admin", "since"),
        **challengers.export(user),
        **entrants.export(user),
        "club_reports_made": of_clubs.values("made_at", name=F("note")),
        # Not the keys, with which a reader of this file could send to that browser.
        "push_subscriptions": user.push_subscriptions.values("endpoint", "language", "renewed_at"),
        "recent_notices": notices.values("kind", "text", "expires_at"),
        "chat": user.chat_lines.order_by("pk").values("table__code", "said_at", "text"),
        "reports_made": of_players.values("accused__username", "reason", "note", "made_at"),
        "sanctions": user.sanctions.values("kind", "reason", "given_at", "until", "lifted"),
    }
    statistics = getattr(user, "statistics", None)
    return {
        "profile": {
            name: getattr(user, name) for name in (*_PROFILE, "invitations_from_friends_only")
        },
        "statistics": statistics.counts if statistics else {},
        **{name: list(rows) for name, rows in parts.items()},
    }


@transaction.atomic
def erase(user: User) -> None:
    """The user's row stays, with no name, so that the opponents' games stay whole."""
    invitations.release(user)
    members.leave_all(user)
    entrants.forget(user)
    seating.leave_all_tables(user)
    challengers.forget(user)
    nudge(
        Topic.FRIENDS,
        *relations.friend_ids(user),
        *user.friendships_asked.values_list("asked", flat=True),
    )
    addresses = EmailAddress.objects.filter(user=user)
    typed = {user.email, *(each.email for each in addresses)} - {""}
    # An address that was only typed may be a stranger's, who must not inherit a ban.
    confirmed = {each.email for each in addresses if each.verified}
    sanctions.keep_ban_beyond_deletion(user, confirmed if mail.is_set_up() else typed)
    for rows in (
        *map(outbox.to, typed),
        addresses,
        SocialAccount.objects.filter(user=user),
        Friendship.objects.filter(Q(asker=user) | Q(asked=user)),
        Block.objects.filter(Q(blocker=user) | Q(blocked=user)),
        EndedRequest.objects.filter(Q(asker=user) | Q(asked=user)),
        # One that has just lapsed stays, to tell its sender that nobody will come.
        Invitation.objects.filter(Q(sender=user) | Q(recipient=user)).exclude(status="lapsed"),
        SeatClaim.objects.filter(claimant=user),
        user.push_subscriptions.all(),
        user.chat_lines.all(),
        user.sanctions.all(),
        user.reports.all(),
    ):
        rows.delete()
    reports.forget_lines_of(user)
    user.reports_made.update(reporter=None)
    user.groups.clear()
    # No nickname can hold a #, so this one is free.
    anonymous = f"anon#{user.pk}"
    actions.forget_names_of(user, anonymous)
    user.username, user.lost_nickname, user.guest_name = anonymous, "", ""
    user.email = user.about = user.country = user.language = user.after_login = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    nudge_about(user.pk)
    boards.refresh_soon(user)
