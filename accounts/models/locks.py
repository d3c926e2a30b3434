"""Named locks, kept in the database so that they hold across processes."""

from django.db import models


class Lock(models.Model):
    """A row to lock, for work that is done one at a time across all processes."""

    name = models.CharField(max_length=30, primary_key=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def take(cls, name: str) -> None:
        """Held until the transaction ends. On SQLite the transaction itself is the lock."""
        cls.objects.select_for_update().get_or_create(name=name)
