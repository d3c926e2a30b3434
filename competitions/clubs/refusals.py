"""The refusals of clubs, each with its code and sentence."""

from django.utils.translation import gettext_lazy as _

from accounts.refusals import Refusal


class NotAMember(Refusal):
    code = "not_a_member"
    sentence = _("You are not a member of this club.")


class NotAnAdmin(Refusal):
    code = "not_an_admin"
    sentence = _("Only the club's admins can do that.")


class ShutOut(Refusal):
    code = "shut_out"
    sentence = _("Only an admin of this club can let you in.")


class TooManyClubs(Refusal):
    code = "too_many_clubs"
    sentence = _("You are in %(most)d clubs already. Leave one first.")


class ClubIsFull(Refusal):
    code = "club_is_full"
    sentence = _("This club has no room for more members.")


class NoGroupToKeep(Refusal):
    code = "no_group_to_keep"
    sentence = _("Only the players of a finished private game can be kept as a club.")


class CannotCountPad(Refusal):
    code = "cannot_count_pad"
    sentence = _("Only a finished game can be counted, and only once.")


class SamePersonTwice(Refusal):
    code = "same_person_twice"
    sentence = _("Two of these names are set to the same person.")
