"""The refusals of challenges, each with its code and sentence."""

from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal


class ChallengeClosed(Refusal):
    code = "challenge_closed"
    sentence = _("This challenge is closed.")


class NotYetForPractice(Refusal):
    code = "not_yet_for_practice"
    sentence = _("The last games of that day are still being finished. Practise it afterwards.")


class NotYourChallenge(Refusal):
    code = "not_your_challenge"
    sentence = _("This challenge is not open to you.")


class TooManyChallenges(Refusal):
    code = "too_many_challenges"
    sentence = _("You have made enough challenges for one day. Try again tomorrow.")


class TooMuchPractice(Refusal):
    code = "too_much_practice"
    sentence = _("You have too many unfinished practice games. Finish or resign one first.")
