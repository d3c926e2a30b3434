"""A challenge is a match against the expert on a deal set: the day's, or one among friends."""

from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.house_rules import rules_with
from games.engine.rules import Rules
from games.models import DealSet, Table
from games.models.tables import new_code


class Challenge(models.Model):
    code = models.SlugField(max_length=16, unique=True, default=new_code, editable=False)
    day = models.DateField(null=True, blank=True, help_text="Of a daily challenge.")
    deal_set = models.OneToOneField(DealSet, models.CASCADE, related_name="challenge")
    preset = models.CharField(max_length=20, default="standard")
    house_rules = models.JSONField(
        default=dict, db_default={}, blank=True, help_text="The options changed in the preset."
    )
    creator = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="challenges_made"
    )
    created_at = models.DateTimeField(default=timezone.now)
    open_until = models.DateTimeField(help_text="The last moment to begin a game that counts.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "preset"], name="one_challenge_a_day")
        ]

    def __str__(self) -> str:
        return f"challenge {self.day or self.pk}"

    def get_absolute_url(self) -> str:
        if self.day is None:
            return reverse("challenge_page", args=[self.code])
        query = {} if self.preset == "standard" else {"preset": self.preset}
        return reverse("daily_of", args=[self.day], query=query)

    @property
    def rules(self) -> Rules:
        return rules_with(self.preset, self.house_rules)

    @property
    def topic_key(self) -> object:
        """A day's page can follow its challenge before that is stored."""
        return f"{self.day} {self.preset}" if self.day else self.pk

    @property
    def changes_at(self) -> datetime | None:
        """When it closes, or after that when its deals are revealed."""
        ahead = (self.open_until, self.deal_set.revealed_at)
        return next((each for each in ahead if each and each > timezone.now()), None)

    @property
    def is_open(self) -> bool:
        return timezone.now() < self.open_until


class Entry(models.Model):
    """A player's one attempt at a challenge. Its result is copied from the finished game."""

    class Outcome(models.TextChoices):
        CHINCHON = "chinchon"
        PLAYED = "played"
        LOST_TO_CHINCHON = "lost_to_chinchon"
        RESIGNED = "resigned"
        UNFINISHED = "unfinished"

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="entries")
    user = models.ForeignKey(User, models.CASCADE, related_name="challenge_entries", db_index=False)
    table = models.OneToOneField(Table, models.CASCADE, related_name="challenge_entry")
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    margin = models.SmallIntegerField(default=0, help_text="The expert's total less the player's.")
    round_margins = models.JSONField(default=list)
    merit = models.IntegerField(default=0, help_text="What the board is ordered by.")
    is_listed = models.BooleanField(default=False, help_text="On the board, and in its counts.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "challenge"], name="one_attempt")]
        indexes = [
            models.Index(
                fields=["challenge", "-merit", "id"],
                condition=models.Q(is_listed=True),
                name="challenge_board",
            )
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in challenge {self.challenge_id}"

    @property
    def is_played_out(self) -> bool:
        return self.outcome in PLAYED_OUT


PLAYED_OUT = (Entry.Outcome.CHINCHON, Entry.Outcome.PLAYED, Entry.Outcome.LOST_TO_CHINCHON)


class EntryCount(models.Model):
    """How many listed entries have a value, so that no page counts the entries one by one."""

    WHOLE_MATCH = 0

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="counts", db_index=False)
    round = models.PositiveSmallIntegerField(help_text="0 is the whole match.")
    value = models.IntegerField(help_text="A round's margin, or the match's merit.")
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["challenge", "round", "value"], name="one_entry_count")
        ]

    def __str__(self) -> str:
        return f"{self.players} at {self.value} in round {self.round}"
