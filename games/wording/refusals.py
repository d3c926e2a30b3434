"""The refusals of tables and games, each with its code and sentence."""

from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal
from games.engine import refusals as rules
from games.models import Table


class NotYourTable(Refusal):
    code = "not_your_table"
    sentence = _("This table is not open to you. A private table needs its host's invitation.")


class NotYourGame(NotYourTable):
    sentence = _("This private game is over, and only its players can open it.")


class Unwelcome(NotYourTable):
    """Also for somebody who had a seat at the waiting table, and now loses it."""


class Removed(Unwelcome):
    sentence = _("The host has removed you from this table, and only the host can let you back.")


class Blocked(Unwelcome):
    sentence = _("You cannot join or watch, since there is a block between you and a player here.")


class NotInTheClub(Unwelcome):
    sentence = _("This is a club's table, and you are not in the club.")


class NotAVisitor(NotInTheClub):
    """The only one of these that a link or an invitation overcomes."""


class OutsideRatingRange(Refusal):
    code = "outside_rating_range"
    sentence = _("This table is for another range of ratings.")


class Barred(Refusal):
    code = "barred"
    sentence = _("You left too many games unfinished. Public tables open to you again in %(end)s.")


class SeatIsHeld(Refusal):
    code = "seat_is_held"
    sentence = _("The free seats are held for invited players.")


class SeatLost(Refusal):
    code = "seat_lost"
    sentence = _("You no longer have a seat at this table.")


class SeatLostFor(Refusal):
    code = SeatLost.code
    sentence = "%(reason)s"


class SeatMoved(SeatLost):
    sentence = _(
        "Your seat has moved to your account or to another browser. If you logged in here, "
        "reload the page."
    )

    def as_frame(self) -> dict[str, str]:
        return super().as_frame() | {"cause": "login"}


class NoSpectators(Refusal):
    code = "no_spectators"
    sentence = _("The game has begun, and it cannot be watched.")


class DealsSealed(Refusal):
    code = "deals_sealed"
    sentence = _("These deals are still being played. Play them to the end to see this game.")


class NoRoomForDeals(Refusal):
    code = "site_full"
    sentence = _("The site was full, so your game did not begin. You still have your attempt.")


class DealsPlayed(Refusal):
    code = "deals_played"
    sentence = _("These deals can be played only once.")


class NoHintsOnSharedDeals(Refusal):
    code = "no_hints"
    sentence = _("There are no hints in a game that counts against other players.")


class TableFull(Refusal):
    code = "table_full"
    sentence = _("The table is full.")


class TableClosed(Refusal):
    code = "table_closed"
    sentence = _("This table has been closed.")


class NotSeated(Refusal):
    code = "not_seated"
    sentence = _("You are not sitting at this table.")


class NotStarted(Refusal):
    code = "not_started"
    sentence = _("The game has not started yet.")


class AlreadyStarted(Refusal):
    code = "already_started"
    sentence = _("The game has already started.")


class AlreadyOver(AlreadyStarted):
    sentence = _("That game is over.")


class NotOver(Refusal):
    code = "not_over"
    sentence = _("The game is not over yet.")


class NoRematch(Refusal):
    code = "no_rematch"
    sentence = _("A rematch is no longer possible. Open a new table instead.")


class NotTheHost(Refusal):
    code = "not_the_host"
    sentence = _("Only the host can do that.")


class CannotStartYet(Refusal):
    code = "cannot_start_yet"
    sentence = _("A game needs at least two players, all with the table open.")


class SeatedElsewhere(Refusal):
    code = "seated_elsewhere"
    sentence = _("You already have a seat at another table.")

    def __init__(self, table: Table | None = None) -> None:
        super().__init__()
        self.table = table


class MembersOnly(Refusal):
    code = "members_only"
    sentence = _("This game is only for registered players.")


class Paused(Refusal):
    code = "paused"
    sentence = _("The game is paused.")


class NotCasual(Refusal):
    code = "not_casual"
    sentence = _("That is possible only in an unrated private game.")


class NoPauseOnSharedDeals(NotCasual):
    sentence = _("A game on shared deals cannot be paused.")


class NotAbsent(Refusal):
    code = "not_absent"
    sentence = _("That player is here. Give them some time.")


class FutureMove(Refusal):
    code = "bad_seq"
    sentence = _("That move answers a view that was never sent.")


class AgainstTheRules(Refusal):
    SENTENCES = {
        rules.NotYourTurn: _("It is not your turn."),
        rules.MustDraw: _("Draw a card first."),
        rules.MustDiscard: _("You have drawn already. Discard a card."),
        rules.CardNotHeld: _("You do not hold that card."),
        rules.MayNotClose: _("You cannot close with that card."),
        rules.TooEarlyToClose: _("Under these rules nobody closes in their first turn."),
        rules.EmptyPile: _("The discard pile is empty."),
        rules.NotInTheGame: _("You are out of this game."),
        rules.WrongPhase: _("That cannot be done now."),
    }

    def __init__(self, illegal: rules.IllegalMove) -> None:
        self.code, self.sentence = illegal.code, self.SENTENCES[type(illegal)]
        super().__init__()


class NoPauseInATournament(NotCasual):
    sentence = _("A tournament’s game cannot be paused, since other tables wait for it.")
