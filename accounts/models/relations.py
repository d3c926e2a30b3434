"""Friendships, friend requests and blocks."""

from django.db import models
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models.users import User


class Friendship(models.Model):
    """A request until it is accepted."""

    asker = models.ForeignKey(User, models.CASCADE, related_name="friendships_asked")
    asked = models.ForeignKey(User, models.CASCADE, related_name="friendships_offered")
    accepted = models.BooleanField(default=False)
    asked_at = models.DateTimeField(default=timezone.now)
    put_aside = models.BooleanField(
        default=False, db_default=False, help_text="The request no longer pops up."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("asker", "asked"), Greatest("asker", "asked"), name="one_friendship_a_pair"
            )
        ]

    def __str__(self) -> str:
        return f"{self.asker_id} and {self.asked_id}"


class EndedRequest(models.Model):
    """A friend request that was declined or withdrawn. It limits how often one can be repeated."""

    asker = models.ForeignKey(User, models.CASCADE, related_name="requests_ended")
    asked = models.ForeignKey(User, models.CASCADE, related_name="+")
    declined = models.BooleanField()
    ended_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.asker_id} asked {self.asked_id}"


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks_made", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocks_met")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"{self.blocker_id} blocks {self.blocked_id}"
