"""Why a pad was not changed."""

from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal


class NotTheKeeper(Refusal):
    code = "not_the_keeper"
    sentence = _("Only the person who keeps the score can write on this pad.")


class AlreadyKept(Refusal):
    code = "already_kept"
    sentence = _("Somebody else is keeping the score already.")


class SheetChanged(Refusal):
    code = "sheet_changed"
    sentence = _("The sheet has changed meanwhile, so nothing was saved. Check it and try again.")


class RoundNotAdded(Refusal):
    code = "sheet_changed"
    sentence = _(
        "The sheet has changed meanwhile, so these points were not saved: %(points)s. "
        "Check the sheet, and send them again if they are missing."
    )


class GameOver(Refusal):
    code = "pad_over"
    sentence = _("This game is over. You can still correct a round.")


class RoundIncomplete(Refusal):
    code = "round_incomplete"
    sentence = _("Fill in round %(number)s first.")


class WrongCount(Refusal):
    code = "wrong_count"
    sentence = _("Give the points of each player who is still in, and no others.")


class BadPoints(Refusal):
    code = "bad_points"
    sentence = _("Nothing was saved. Check the marked points.")

    def __init__(self, errors: dict[int, str]) -> None:
        super().__init__()
        self.errors = errors
        """By seat."""


class NotPossible(Refusal):
    code = "not_possible"
    sentence = _("That is not possible on this sheet now.")


class PadFull(Refusal):
    code = "pad_full"
    sentence = _("This pad is full. Start a new one.")


class TooManyPads(Refusal):
    code = "too_many_pads"
    sentence = _("Too many pads were started from here. Try again in an hour.")
