"""Where a bot may sit, and when it must give way."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import presence
from accounts.models import User
from accounts.refusals import Refusal
from games.models import Seat, Table
from games.tables import invitees


class NoBotsHere(Refusal):
    code = "no_bots_here"
    sentence = _("A bot can sit only where it was invited, or where bots are welcome.")


class NobodyAskedForABot(Refusal):
    code = "nobody_asked_for_a_bot"
    sentence = _("Others have sat down here to play with people, so no bot can be invited.")


class BotHasPlayedEnough(Refusal):
    code = "bot_has_played_enough"
    sentence = _("This bot has played as many games as it may in a day.")


class BotsGiveWay(Refusal):
    code = "bots_give_way"
    sentence = _("The site is full right now, so bots begin no new games.")


def obstacle_to_a_game(bot: User) -> Refusal | None:
    if presence.is_site_full():
        return BotsGiveWay()
    today = bot.seats.filter(started_at__gt=timezone.now() - timedelta(days=1))
    return BotHasPlayedEnough() if today.count() >= settings.CHINCHON_BOT_GAMES_A_DAY else None


def require_a_place(bot: User, table: Table, *, is_invited: bool) -> None:
    if not (is_invited or table.bots_welcome):
        raise NoBotsHere
    if obstacle := obstacle_to_a_game(bot):
        raise obstacle


def obstacle_to_inviting(
    bot: User, sender: User, table: Table | None, seated: Sequence[int | None]
) -> Refusal | None:
    """Whoever sat down at a public table chose it as it was."""
    if table and table.is_public and not table.bots_welcome:
        strangers = User.objects.filter(pk__in=seated, owner=None).exclude(pk=sender.pk)
        if table.host_id != sender.pk or strangers.exists():
            return NobodyAskedForABot()
    return obstacle_to_a_game(bot)


def has_a_bot() -> Exists:
    """For a query of tables."""
    return Exists(Seat.objects.filter(table=OuterRef("pk"), user__owner__isnull=False))


def may_have_a_bot() -> Q:
    invited = invitees.welcome().filter(gathering=OuterRef("gathering"), user__owner__isnull=False)
    return Q(bots_welcome=True) | has_a_bot() | Exists(invited)
