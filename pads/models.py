"""A score pad: the names, the rules, and a log of what happened at the table."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import AnyUser, User
from games.engine.lengths import Length
from games.engine.rules import Rules
from games.engine.storing import read_rules
from games.models.tables import new_code


class Pad(models.Model):
    code = models.SlugField(max_length=16, unique=True, default=new_code, editable=False)
    names = models.JSONField()
    limit = models.PositiveSmallIntegerField()
    rounds = models.PositiveSmallIntegerField(default=0)
    rules = models.JSONField()
    log = models.JSONField(default=list)
    """As `pads.entries` writes it."""
    revision = models.PositiveIntegerField(default=0)
    """Raised by each change of the log. A form names the one that it was filled in for."""
    keeper = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="pads")
    may_play_again = models.BooleanField(default=False)
    next_pad = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return ", ".join(self.names)

    def get_absolute_url(self) -> str:
        return reverse("pad", args=[self.code])

    @property
    def length(self) -> Length:
        return Length(self.limit, self.rounds)

    @property
    def chosen_rules(self) -> Rules:
        return read_rules(self.rules)

    def is_kept_by(self, user: AnyUser) -> bool:
        return self.keeper_id is not None and self.keeper_id == user.pk
