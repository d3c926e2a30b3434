"""Web processes and their open sockets. These are in the database, so they outlast Redis."""

from django.db import models
from django.db.models.functions import Now

from accounts.models.users import User


class WebProcess(models.Model):
    FULL = 1.0

    id = models.UUIDField(primary_key=True)
    beat_at = models.DateTimeField()
    served_until = models.DateTimeField(
        db_default=Now(), help_text="It has dealt with every move and socket that came before."
    )
    load = models.FloatField(db_default=0, help_text="How near to full it is; 1 is full.")
    is_visited = models.BooleanField(db_default=True, help_text="By a socket, or lately a page.")
    alive_since = models.DateTimeField(help_text="Its start, or the end of its last outage.")
    stopping = models.BooleanField(default=False, help_text="Its sockets are moving elsewhere.")
    missing = models.PositiveIntegerField(
        db_default=0, help_text="Once it is gone, how many of its players are not back yet."
    )
    awaited_since = models.DateTimeField(null=True, help_text="When that number last changed.")

    def __str__(self) -> str:
        return str(self.id)


class Connection(models.Model):
    """An open socket of somebody who is signed in, or of a visitor at a table."""

    process = models.ForeignKey(WebProcess, models.CASCADE, related_name="connections")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="connections")
    # For a visitor, who has no session, a mark of their browser.
    session_key = models.CharField(max_length=40)
    auth_hash = models.CharField(max_length=64, help_text="Changes with the user's password.")
    revoked = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["process"], condition=models.Q(revoked=True), name="revoked_socket"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.process_id}"
