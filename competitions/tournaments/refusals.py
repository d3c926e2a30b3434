"""The refusals of tournaments, each with its code and sentence."""

from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal


class NotTheOrganiser(Refusal):
    code = "not_the_organiser"
    sentence = _("Only the organiser can do that.")


class TooManyTournaments(Refusal):
    code = "too_many_tournaments"
    sentence = _("You have made as many tournaments as one day allows. Try again tomorrow.")


class EntriesClosed(Refusal):
    code = "entries_closed"
    sentence = _("This tournament takes no more players.")


class TournamentFull(Refusal):
    code = "tournament_full"
    sentence = _("This tournament is full: it has %(most)d players.")


class KeptOut(Refusal):
    code = "kept_out"
    sentence = _("Only the organiser can let you into this tournament.")


class RatedNeedsAccount(Refusal):
    code = "rated_needs_account"
    sentence = _("This tournament is rated, so it needs an account.")


class TooFewPlayers(Refusal):
    code = "too_few_players"
    sentence = _("A tournament needs at least %(fewest)d players.")


class TournamentEnded(Refusal):
    code = "tournament_ended"
    sentence = _("This tournament has ended.")


class StageNotOver(Refusal):
    code = "stage_not_over"
    sentence = _("This stage is still being played.")


class CannotCorrect(Refusal):
    code = "cannot_correct"
    sentence = _(
        "A result can be corrected once its table has finished, "
        "and in a knockout only until the next stage begins."
    )


class TooManyAnnouncements(Refusal):
    code = "too_many_announcements"
    sentence = _("That is too many announcements. Wait a minute, and send it again.")
