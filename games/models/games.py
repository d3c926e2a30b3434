"""What is played at a table."""

from django.db import models
from django.utils import timezone

from games.engine.moves import By, Kind, Move, Pile
from games.models.tables import Table


class Game(models.Model):
    """Where a game stands now. It has few columns, since every move rewrites the row."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    seq = models.PositiveIntegerField()
    deadline = models.DateTimeField(null=True, blank=True)
    awaited = models.PositiveSmallIntegerField(default=0, help_text="A bit for each seat to move.")
    moved_at = models.DateTimeField(default=timezone.now)
    deal_seq = models.PositiveIntegerField(default=1, help_text="Of the last deal.")
    last_deal = models.JSONField(help_text="Where a replay of the present round begins.")
    failures = models.PositiveSmallIntegerField(default=0, help_text="Of the sweep, on this game.")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    winner = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="A seat number; null after an abort."
    )

    rated = models.BooleanField(default=False, help_text="Decided at the start.")
    with_computers = models.BooleanField(
        default=False, help_text="Seated or standing in; or a member's bot."
    )
    voided = models.BooleanField(default=False, help_text="Its rating was taken back.")
    tally_number = models.PositiveIntegerField(
        null=True, blank=True, unique=True, help_text="Its place in the order of counting."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["finished_at"],
                condition=models.Q(finished_at__isnull=False, tally_number=None),
                name="game_to_tally",
            ),
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="running_game"
            ),
        ]

    def __str__(self) -> str:
        return f"game {self.pk}"


class LoggedMove(models.Model):
    OF_THE_MOVE = ("kind", "seat", "pile", "card", "by")

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    pile = models.CharField(max_length=7, blank=True)
    card = models.CharField(max_length=3, blank=True)
    by = models.CharField(max_length=10)
    played_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"move {self.seq} of game {self.game_id}"

    @property
    def move(self) -> Move:
        return self.read(self.kind, self.seat, self.pile, self.card, self.by)

    @staticmethod
    def read(kind: str, seat: int | None, pile: str, card: str, by: str) -> Move:
        return Move(Kind(kind), seat, Pile(pile) if pile else None, card or None, By(by))


class RoundResult(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    result = models.JSONField(help_text="As the socket protocol writes it.")
    joker_to = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The seat that was dealt the joker."
    )
    jokers_to = models.JSONField(
        null=True, blank=True, help_text="The seat of each joker dealt, where there are several."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_result_a_round")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of game {self.game_id}"


class Hint(models.Model):
    """A decision for which a game's only person was given a hint."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.CASCADE, related_name="hints", db_index=False)
    seq = models.PositiveIntegerField(help_text="The length of the log before that decision.")

    def __str__(self) -> str:
        return f"hint at {self.seq} in game {self.game_id}"


class Review(models.Model):
    """The expert's look at one player's decisions in a finished game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    percent = models.PositiveSmallIntegerField(default=0)
    claimed_at = models.DateTimeField(null=True, blank=True, help_text="Renewed as it goes.")
    findings = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_review_a_seat")]
        indexes = [
            models.Index(
                fields=["claimed_at"],
                condition=models.Q(findings__isnull=True),
                name="review_to_do",
            )
        ]

    def __str__(self) -> str:
        return f"review of seat {self.seat} in game {self.game_id}"


class SweepMark(models.Model):
    """One row: when the clocks were last watched while players could reach the site."""

    swept_at = models.DateTimeField()
    last_return = models.DateTimeField(help_text="When a web process last recovered.")
    lateness = models.FloatField(
        default=0, help_text="How many seconds late its latest timeout was."
    )

    def __str__(self) -> str:
        return f"swept at {self.swept_at}"
