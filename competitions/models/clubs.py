"""A club is any standing group: a family as well as a society."""

from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Table
from games.models.tables import new_code
from lobby.models import Report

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


class Membership(models.Model):
    class State(models.TextChoices):
        MEMBER = "member"
        ASKED = "asked", "Waits for an admin"
        REFUSED = "refused", "Removed or declined; only an admin lets them in"

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    state = models.CharField(max_length=8, choices=State, default=State.MEMBER)
    is_admin = models.BooleanField(default=False)
    place_of = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The guest whom this user says they are, in another browser.",
    )
    since = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user_id} in club {self.club_id}"

    @property
    def is_member(self) -> bool:
        return self.state == self.State.MEMBER


class ClubSeries(models.Model):
    """A table that counts for a club, with all its rematches."""

    first_table = models.OneToOneField(
        Table, models.CASCADE, primary_key=True, related_name="club_series"
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="series")

    def __str__(self) -> str:
        return f"table {self.pk} of club {self.club_id}"
