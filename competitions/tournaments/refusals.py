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
        "This would change who goes on, and the next stage has been played on the old result. "
        "Other changes can still be saved."
    )


class ReasonNeeded(Refusal):
    code = "reason_needed"
    sentence = _("This table has a result already. Give a reason for changing it.")


class ResultChanged(Refusal):
    code = "result_changed"
    sentence = _("This table has just got another result, or other players. Yours is not saved.")


class HasStarted(Refusal):
    code = "has_started"
    sentence = _("The tournament has started, so only its name and description can be changed.")


class NoRealCards(Refusal):
    code = "no_real_cards"
    sentence = _("This tournament is played on the site. For a list of names, choose real cards.")


class NoNames(Refusal):
    code = "no_names"
    sentence = _("No name was found. Write one on each line.")


class NameTooLong(Refusal):
    code = "name_too_long"
    sentence = _("“%(name)s” is longer than %(most)d characters. Write one name on each line.")


class TooManyNames(Refusal):
    code = "too_many_names"
    sentence = _(
        "This tournament takes at most %(most)d players. Free places: %(room)d. "
        "New names in the list: %(count)d."
    )


class TooManyAnnouncements(Refusal):
    code = "too_many_announcements"
    sentence = _("That is too many announcements. Wait a minute, and send it again.")
