"""A tournament has stages, and each stage has a meeting for each of its tables and byes."""

from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from competitions.models.clubs import Club
from games.engine.rules import SEAT_COUNTS
from games.models import Table
from games.models.outcomes import Outcome
from games.models.tables import new_code
from lobby.models import Report
from pads.models import Pad

LONGEST_TITLE = 60
LONGEST_DESCRIPTION = 500
LONGEST_NOTE = 200
FEWEST_PLAYERS, MOST_PLAYERS = 3, 256
MOST_STAGES = 12
MOST_IN_A_ROUND_ROBIN = 32
TABLE_SIZES = SEAT_COUNTS
MINUTES_TO_COME = (1, 2, 3, 5, 10)


class Plan(models.Model):
    """What the organiser chooses."""

    class System(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        KNOCKOUT = "knockout", _("Knockout")
        DUPLICATE = "duplicate", pgettext_lazy("a tournament", "Duplicate")
        ROUND_ROBIN = "round_robin", _("Round robin")

    class Cards(models.TextChoices):
        SITE = "site", _("On the site")
        REAL = "real", _("Real cards")
        MIXED = "mixed", pgettext_lazy("real cards and the site", "Mixed")

    class Access(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        LINK = "link", _("Whoever has the link")
        CLUB = "club", _("My club")

    name = models.CharField(_("name"), max_length=LONGEST_TITLE)
    description = models.CharField(_("description"), max_length=LONGEST_DESCRIPTION, blank=True)
    organiser = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="%(class)ss_organised",
        verbose_name=_("organiser"),
    )
    system = models.CharField(_("system"), max_length=12, choices=System, default=System.SWISS)
    seats = models.PositiveSmallIntegerField(
        _("seats"), default=2, choices=[(size, size) for size in TABLE_SIZES]
    )
    stages = models.PositiveSmallIntegerField(
        _("stages"), default=0, help_text=_("With 0, as many as the number of players needs.")
    )
    advance = models.PositiveSmallIntegerField(
        default=1, db_default=1, help_text="How many go on from a knockout's table."
    )
    cards = models.CharField(max_length=5, choices=Cards, default=Cards.SITE, db_default="site")
    table_options = models.JSONField(help_text="The fields of its tables.")
    access = models.CharField(max_length=6, choices=Access, default=Access.ANYONE)
    club = models.ForeignKey(
        Club, models.SET_NULL, null=True, blank=True, related_name="%(class)ss"
    )
    minutes_to_come = models.PositiveSmallIntegerField(
        _("Minutes to come to a table"),
        default=3,
        choices=[(each, each) for each in MINUTES_TO_COME],
    )
    has_breaks = models.BooleanField(default=False, help_text="The organiser starts each stage.")
    sequence = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Rises with each change that a calendar must follow."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def is_rated(self) -> bool:
        return bool(self.table_options["rated"])

    @property
    def takes_names(self) -> bool:
        return self.cards != self.Cards.SITE

    @property
    def most_players(self) -> int:
        return MOST_IN_A_ROUND_ROBIN if self.system == self.System.ROUND_ROBIN else MOST_PLAYERS

    @property
    def usual_table(self) -> Table:
        """Never saved: it lets a page describe the rules as it does a table's."""
        return Table(seat_count=self.seats, **self.table_options)


class Season(Plan):
    """A tournament that is held each week: a club's, or the site's own."""

    weekday = models.PositiveSmallIntegerField(_("day of the week"), help_text="Monday is 0.")
    local_time = models.TimeField(_("time"))
    time_zone = models.CharField(_("time zone"), max_length=64)
    is_on = models.BooleanField(_("goes on"), default=True)
    opened_until = models.DateTimeField(null=True, help_text="The set start of its latest week.")

    class Meta:
        verbose_name = _("weekly tournament")
        verbose_name_plural = _("weekly tournaments")


class Tournament(Plan):
    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("a tournament", "Open")
        RUNNING = "running", pgettext_lazy("a tournament", "Running")
        OVER = "over", pgettext_lazy("a tournament", "Over")
        CANCELLED = "cancelled", pgettext_lazy("a tournament", "Cancelled")

    code = models.SlugField(_("code"), max_length=16, unique=True, default=new_code, editable=False)
    season = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    state = models.CharField(_("status"), max_length=10, choices=State, default=State.OPEN)
    # Null until the organiser gives the word, unless they set a time.
    starts_at = models.DateTimeField(_("start"), null=True, blank=True)
    is_reminded = models.BooleanField(default=False, help_text="Of the start.")
    stage = models.PositiveSmallIntegerField(default=0, help_text="The last that was paired.")
    stage_ended_at = models.DateTimeField(
        null=True, blank=True, help_text="Null while it is played."
    )
    is_paused = models.BooleanField(
        default=False, help_text="What comes next waits for the organiser."
    )
    lost_name = models.CharField(
        max_length=LONGEST_TITLE, blank=True, help_text="Replaced by a moderator."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    reports = GenericRelation(Report, "subject_id", "subject_type", related_query_name="tournament")

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [models.Index(fields=["state", "starts_at"], name="tournament_by_state")]
        constraints = [
            models.UniqueConstraint(
                fields=["season"], condition=models.Q(state="open"), name="one_open_week"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    @property
    def is_live(self) -> bool:
        return self.is_open or self.is_running

    @property
    def takes_latecomers(self) -> bool:
        return self.is_running and self.system == self.System.SWISS and self.stage < self.stages

    @property
    def players(self) -> models.QuerySet["Entrant"]:
        """Those who will be paired, unless a knockout has put them out."""
        return self.entries.filter(state=Entrant.State.IN)


class Entrant(models.Model):
    class State(models.TextChoices):
        IN = "in"
        ASKED = "asked", "A latecomer who waits for the organiser"
        WITHDRAWN = "withdrawn"
        REMOVED = "removed", "By the organiser, who alone lets them back"

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tournament_entries")
    state = models.CharField(max_length=10, choices=State, default=State.IN)
    seed = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="By rating, from 1. Null unless they have taken part."
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.FloatField(default=0)
    opponents = models.FloatField(null=True, blank=True, help_text="Their mean score.")
    points = models.FloatField(null=True, blank=True, help_text="Of cards, in a mean game.")
    has_real_cards = models.BooleanField(
        default=False, db_default=False, help_text="The organiser entered them from a list."
    )
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entrant")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else f"anon#{self.pk}"

    @property
    def is_in(self) -> bool:
        return self.state == self.State.IN


class Meeting(models.Model):
    """A table of a stage, or a bye, which has no number. Only one on the site has a `table`."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="meetings", db_index=False
    )
    stage = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField(help_text="In the bracket, or by rank.")
    number = models.PositiveSmallIntegerField(null=True, help_text="As shown. A bye has none.")
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="meeting")
    pad = models.OneToOneField(Pad, models.SET_NULL, null=True, blank=True, related_name="meeting")
    is_done = models.BooleanField(default=False)

    class Meta:
        ordering = ["stage", "position"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "stage", "position"], name="paired_once")
        ]
        indexes = [
            models.Index(
                fields=["tournament"], condition=models.Q(is_done=False), name="unfinished"
            )
        ]

    def __str__(self) -> str:
        return f"meeting {self.pk}"

    def get_absolute_url(self) -> str:
        """Of its result, for the organiser."""
        return reverse("table_result", args=[self.tournament.code, self.stage, self.number])

    @property
    def has_real_cards(self) -> bool:
        return self.number is not None and self.table_id is None


class Result(models.Model):
    """One player's line at a meeting. The standings are worked out from these alone."""

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="results")
    entry = models.ForeignKey(Entrant, models.CASCADE, related_name="results")
    seat = models.PositiveSmallIntegerField()
    outcome = models.CharField(max_length=10, blank=True, choices=Outcome)
    place = models.PositiveSmallIntegerField(default=1)
    points = models.SmallIntegerField(
        null=True, blank=True, help_text="Their total, if a round was finished."
    )
    margin = models.FloatField(null=True, blank=True, help_text="Only in duplicate.")
    score = models.FloatField(null=True, blank=True, help_text="What it adds to the standings.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"result {self.pk}"


class Notes(models.QuerySet["Note"]):
    def announcements(self) -> "Notes":
        return self.filter(corrected=None, changed__isnull=True)


class Note(models.Model):
    """An announcement, the reason for a correction, or a change of plan. Everybody sees it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="notes")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tournament_notes")
    text = models.CharField(max_length=LONGEST_NOTE)
    corrected = models.ForeignKey(Meeting, models.CASCADE, null=True, blank=True, related_name="+")
    before = models.JSONField(null=True, blank=True, help_text="The results that it replaced.")
    changed = models.JSONField(null=True, blank=True, help_text="The names of what was changed.")
    made_at = models.DateTimeField(default=timezone.now)

    objects = Notes.as_manager()

    def __str__(self) -> str:
        return self.text
