"""A club is any standing group: a family as well as a society."""

from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Gathering, Table
from games.models.outcomes import Outcome
from games.models.tables import Tables, new_code
from lobby.models import Report
from pads.models import Pad

LONGEST_NAME = 40


class Club(models.Model):
    code = models.SlugField(_("code"), max_length=16, unique=True, default=new_code, editable=False)
    token = models.SlugField(max_length=16, unique=True, default=new_code, editable=False)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    table_options = models.JSONField(help_text="The fields of the tables that its link opens.")
    needs_approval = models.BooleanField(_("needs approval"), default=False)
    is_listed = models.BooleanField(_("listed"), default=False)
    lost_name = models.CharField(
        max_length=LONGEST_NAME, blank=True, help_text="Replaced by a moderator."
    )
    may_be_listed = models.BooleanField(default=True, help_text="Until a moderator unlists it.")
    created_at = models.DateTimeField(_("founded"), default=timezone.now)
    told_at = models.DateTimeField(null=True, blank=True, help_text="Of a new table, by a notice.")
    reports = GenericRelation(Report, "subject_id", "subject_type", related_query_name="club")

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        indexes = [models.Index(fields=["name"], condition=models.Q(is_listed=True), name="listed")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def link_path(self) -> str:
        return reverse("club_link", args=[self.token])

    @property
    def members(self) -> models.QuerySet["Membership"]:
        return self.memberships.filter(state=Membership.State.MEMBER)

    @property
    def players(self) -> models.QuerySet["Membership"]:
        """Its members, and the names of those who play only with real cards."""
        return self.memberships.filter(state__in=[Membership.State.MEMBER, Membership.State.LISTED])

    @property
    def admins(self) -> models.QuerySet["Membership"]:
        return self.members.filter(is_admin=True)

    @property
    def gatherings(self) -> models.QuerySet[Gathering]:
        return Gathering.objects.filter(of_club__club=self)

    @property
    def tables(self) -> Tables:
        return Table.objects.filter(gathering__of_club__club=self)


class Membership(models.Model):
    class State(models.TextChoices):
        MEMBER = "member"
        ASKED = "asked", "Waits for an admin"
        REFUSED = "refused", "Removed or declined; only an admin lets them in"
        LISTED = "listed", "Only a name, from a tournament or a score pad"

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    state = models.CharField(max_length=8, choices=State, default=State.MEMBER)
    is_admin = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user_id} in club {self.club_id}"

    @property
    def is_member(self) -> bool:
        return self.state == self.State.MEMBER


class ClubGathering(models.Model):
    """A gathering whose games count for a club. Every club has at least one."""

    gathering = models.OneToOneField(
        Gathering, models.CASCADE, primary_key=True, related_name="of_club"
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="gathering_links")

    def __str__(self) -> str:
        return f"gathering {self.pk} of club {self.club_id}"


class CountedPad(models.Model):
    """A game with real cards that counts for a club. It outlasts its pad."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="counted_pads")
    pad = models.OneToOneField(Pad, models.SET_NULL, null=True, related_name="counted")
    counted_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    counted_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"counted pad {self.pk}"


class PadLine(models.Model):
    game = models.ForeignKey(CountedPad, models.CASCADE, related_name="lines")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="pad_lines")
    seat = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=10, blank=True, choices=Outcome)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    total = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["place", "seat"]

    def __str__(self) -> str:
        return f"line {self.seat} of counted pad {self.game_id}"
