"""What is counted from finished games. All of it can be rebuilt from those."""

from django.db import models

from accounts.models import User

PROVISIONAL_GAMES = 10


class Rating(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    kind = models.CharField(max_length=5, help_text="`short` or `long` games, or `bots`.")
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    opponents = models.JSONField(default=list, help_text="The first few different ones.")
    played_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_rating_a_kind")]

    def __str__(self) -> str:
        return f"{self.value}?" if self.is_provisional else str(self.value)

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Statistics(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    counts = models.JSONField(default=dict)
    progress = models.JSONField(
        default=dict, db_default={}, help_text="The level, personal bests and milestones."
    )
    periods = models.JSONField(
        default=dict, help_text="Rated wins and beaten opponents of the latest week and month."
    )

    def __str__(self) -> str:
        return f"statistics of {self.user_id}"


class HeadToHead(models.Model):
    """One player's record against another."""

    user = models.ForeignKey(User, models.CASCADE, related_name="head_to_heads", db_index=False)
    opponent = models.ForeignKey(User, models.CASCADE, related_name="+")
    ahead = models.PositiveIntegerField(default=0)
    behind = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "opponent"], name="one_head_to_head")
        ]

    def __str__(self) -> str:
        return f"{self.ahead} : {self.behind}"


class BoardEntry(models.Model):
    """A player who is on a leaderboard now."""

    board = models.CharField(max_length=16)
    user = models.ForeignKey(User, models.CASCADE, related_name="board_entries", db_index=False)
    value = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "board"], name="one_entry_a_board")]
        indexes = [models.Index(fields=["board", "-value", "user"], name="board_order")]

    def __str__(self) -> str:
        return f"{self.value} on {self.board}"


class BoardCount(models.Model):
    """How many players have a value, so that finding a place never counts players one by one."""

    board = models.CharField(max_length=16)
    value = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "value"], name="one_count_a_value")]

    def __str__(self) -> str:
        return f"{self.players} at {self.value} on {self.board}"


class RebuildRequest(models.Model):
    """A request to rebuild the rankings. It is stored, so it is met even if its task is lost."""

    asked_at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", help_text="None for everybody."
    )
    claimed_at = models.DateTimeField(null=True, help_text="Renewed by its worker as it goes.")

    def __str__(self) -> str:
        return f"rebuild asked for at {self.asked_at}"


class BoardRequest(models.Model):
    """A player whose place on the boards is to be looked at again, after a ban for example."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"boards of {self.user_id}"
