"""Where players gather."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Connection, User
from games.engine import shuffle
from games.engine.house_rules import nearest_preset
from games.engine.lengths import Length
from games.engine.rules import SHORT_GAME, STANDARD, Rules
from games.engine.state import Exit
from games.engine.storing import read_rules, write_rules
from games.models.gatherings import Gathering
from games.models.kinds import (
    GROUP_PARTS,
    OPENED_BY_PLAYERS,
    POLICIES,
    WAYS_BACK,
    Kind,
    Policy,
    kind_for,
)
from games.models.outcomes import Outcome, PutOutBy

NO_CLOCK = 0
TURN_SECONDS = (15, 30, 60, 120, NO_CLOCK)


def new_code() -> str:
    # 69 bits, without the letters and digits that are easily mistaken for each other.
    return get_random_string(14, "abcdefghjkmnpqrstuvwxyz23456789")


def new_secret() -> str:
    return secrets.token_hex(32)


def standard_rules() -> dict[str, Any]:
    return write_rules(STANDARD)


class Tables(models.QuerySet["Table"]):
    def waiting(self) -> "Tables":
        return self.filter(status=Table.Status.WAITING)

    def running(self) -> "Tables":
        """A paused game is not running."""
        return self.filter(status=Table.Status.PLAYING, paused_at=None)

    def unfinished_game(self, gathering_id: int | None) -> "Table | None":
        """The one that is running, or else the one that was paused last."""
        games = self.filter(gathering=gathering_id, status=Table.Status.PLAYING)
        return games.order_by(models.F("paused_at").desc(nulls_first=True)).first()

    def live(self) -> "Tables":
        return self.filter(status__in=[Table.Status.WAITING, Table.Status.PLAYING])


class Table(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("a table", "Waiting")
        PLAYING = "playing", pgettext_lazy("a table", "Playing")
        OVER = "over", pgettext_lazy("a table", "Over")
        CANCELLED = "cancelled", pgettext_lazy("a table", "Cancelled")

    class Access(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        FRIENDS = "friends", _("Friends")
        INVITED = "invited", _("Invited only")

    code = models.SlugField(_("code"), max_length=16, unique=True, default=new_code, editable=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LOBBY, editable=False)
    host = models.ForeignKey(
        User,
        models.PROTECT,
        null=True,
        related_name="hosted_tables",
        verbose_name=_("host"),
        help_text="None where a competition gives the seats out.",
    )
    minutes_to_come = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="For the players of a table without a host."
    )
    seat_count = models.PositiveSmallIntegerField(
        _("seats"),
    )
    limit = models.PositiveSmallIntegerField(
        _("limit"),
    )
    rounds = models.PositiveSmallIntegerField(
        _("rounds"), default=0, db_default=0, help_text="Of a match, whose limit is 0."
    )
    seconds = models.PositiveSmallIntegerField(help_text="For a turn; 0 is no clock.")
    access = models.CharField(
        _("who may sit"), max_length=10, choices=Access, default=Access.ANYONE
    )
    rated = models.BooleanField(_("rated"), default=False)
    min_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    max_rating = models.PositiveSmallIntegerField(null=True, blank=True)
    takeover = models.BooleanField(default=False, help_text="A computer plays for who leaves.")
    watchable = models.BooleanField(default=True)
    members_only = models.BooleanField(default=False, db_default=False)
    bots_welcome = models.BooleanField(
        default=False, db_default=False, help_text="Members' bots may sit without an invitation."
    )
    rules = models.JSONField(default=standard_rules, editable=False)
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    deal_set = models.ForeignKey(
        "games.DealSet",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="tables",
        db_index=False,
        help_text="Whose secret it shares with other tables.",
    )
    result_awaited = models.BooleanField(
        default=False,
        db_default=False,
        help_text="True until its competition has recorded the result.",
    )
    is_overruled = models.BooleanField(
        default=False, db_default=False, help_text="Its competition counts another result."
    )
    gathering = models.ForeignKey(Gathering, models.CASCADE, related_name="tables")
    is_rematch = models.BooleanField(
        default=False, db_default=False, help_text="Its gathering has had a table before."
    )
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises with every change that is not a move."
    )
    created_at = models.DateTimeField(_("opened"), default=timezone.now)
    paused_at = models.DateTimeField(null=True, blank=True)
    called_at = models.DateTimeField(
        null=True, blank=True, help_text="When a player asked to resume the paused game."
    )
    paused_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat number.")
    called_by = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A seat number.")

    objects = Tables.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        indexes = [
            models.Index(fields=["created_at"], name="opened"),
            models.Index(
                fields=["status", "created_at"],
                condition=models.Q(status__in=["waiting", "playing"]),
                name="live_table",
            ),
            models.Index(
                fields=["called_at"], condition=models.Q(called_at__isnull=False), name="called"
            ),
            models.Index(
                fields=["deal_set"], condition=models.Q(deal_set__isnull=False), name="on_deal_set"
            ),
            models.Index(
                fields=["id"],
                condition=models.Q(result_awaited=True, status__in=["over", "cancelled"]),
                name="unread_result",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["gathering"], condition=models.Q(status="waiting"), name="one_waiting_table"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.secret))

    @property
    def is_public(self) -> bool:
        return self.access == self.Access.ANYONE

    @property
    def admits_guests(self) -> bool:
        return not (self.rated or self.members_only)

    @property
    def policy(self) -> Policy:
        return POLICIES[Kind(self.kind)]

    @property
    def way_back(self) -> str:
        """Empty for a table that leads back to the lobby."""
        return self._address_in(WAYS_BACK)

    @property
    def group_part(self) -> str:
        return self._address_in(GROUP_PARTS)

    def _address_in(self, names: dict[Kind, str]) -> str:
        name = names.get(Kind(self.kind))
        return reverse(name, args=[self.code]) if name else ""

    def settle_kind(self, seats: Sequence["Seat"], *, is_rated: bool) -> None:
        """For a locked table, until its game begins."""
        if self.kind in OPENED_BY_PLAYERS:
            people = sum(seat.user_id is not None for seat in seats)
            is_solo = people == 1 and len(seats) == self.seat_count
            kind = kind_for(is_solo=is_solo, is_public=self.is_public, is_rated=is_rated)
            if kind != self.kind:
                self.kind = kind
                self.save(update_fields=["kind"])

    @property
    def is_contest(self) -> bool:
        return self.policy.is_contest

    @property
    def is_sealed(self) -> bool:
        """Whether somebody can still play its deals, so that even its end reveals no secret."""
        return bool(self.deal_set and not self.deal_set.is_revealed)

    @property
    def ends_at(self) -> datetime | None:
        """When a contest's game is stopped, since its deals are then revealed."""
        return self.deal_set.revealed_at if self.deal_set and self.is_contest else None

    @property
    def length(self) -> Length:
        return Length(self.limit, self.rounds)

    @property
    def chosen_rules(self) -> Rules:
        """Without the second deck that comes by itself with a fifth player."""
        return read_rules(self.rules)

    @property
    def preset(self) -> str:
        return nearest_preset(self.chosen_rules)

    @property
    def rating_kind(self) -> str:
        return "short" if self.limit == SHORT_GAME else "long"

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.PLAYING and self.paused_at is None

    @property
    def outlasts_its_host(self) -> bool:
        """Strangers chose a listed table by its host, so that one closes instead."""
        return self.is_rematch or not self.is_public

    @property
    def has_game(self) -> bool:
        return self.status in (self.Status.PLAYING, self.Status.OVER)


class Seats(models.QuerySet["Seat"]):
    def in_play(self) -> "Seats":
        """Those of people who are still in their game, or waiting for it."""
        return self.filter(active=True, handed_over=False, user__isnull=False)

    def held(self) -> "Seats":
        """A player holds at most one seat."""
        return self.in_play().filter(aside=False)

    def by_table(self, tables: Iterable[Table]) -> dict[int, list["Seat"]]:
        found: dict[int, list[Seat]] = {table.pk: [] for table in tables}
        for seat in sorted(self.filter(table__in=found).order_by(), key=lambda seat: seat.number):
            found[seat.table_id].append(seat)
        return found


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    level = models.CharField(
        max_length=10, blank=True, help_text="Of the computer that plays it, or stands in."
    )
    active = models.BooleanField(default=True, help_text="Until its player is out.")
    handed_over = models.BooleanField(
        default=False, help_text="To a computer, by a player who sat down elsewhere."
    )
    aside = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Leaves its player free for another table, as in a paused game.",
    )
    put_out_by = models.CharField(
        max_length=10, choices=PutOutBy, blank=True, default="", db_default=""
    )
    on_call_until = models.DateTimeField(
        null=True, blank=True, help_text="Its player waits elsewhere, to be called by a notice."
    )
    nonce = models.CharField(  # noqa: DJ001
        max_length=64, null=True, blank=True, help_text="Null until the seat's first connection."
    )
    taken_at = models.DateTimeField(
        null=True, blank=True, help_text="Its player reads the gathering's chat from then on."
    )
    away_since = models.DateTimeField(null=True, blank=True, default=timezone.now)
    total = models.SmallIntegerField(default=0)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    exit = models.CharField(max_length=12, blank=True, choices=[(why.value,) * 2 for why in Exit])

    started_at = models.DateTimeField(null=True, blank=True, help_text="The game's, for history.")
    rating = models.SmallIntegerField(null=True, blank=True, help_text="After a rated game.")
    rating_change = models.SmallIntegerField(null=True, blank=True)

    objects = Seats.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(fields=["user", "-started_at"], name="history"),
            models.Index(
                fields=["user", "-started_at"],
                condition=models.Q(rating__isnull=False),
                name="rated_history",
            ),
            models.Index(
                fields=["level", "away_since"], condition=models.Q(active=True), name="active_seat"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
            models.UniqueConstraint(
                fields=["user"],
                condition=models.Q(active=True, handed_over=False, aside=False),
                name="one_active_seat_a_user",
            ),
            models.CheckConstraint(condition=~models.Q(user=None, level=""), name="user_or_level"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def outcome(self) -> Outcome:
        """Once its game is over."""
        if self.put_out_by in (PutOutBy.ORGANISER, PutOutBy.MODERATORS):
            return Outcome.REMOVED
        if self.exit in (Exit.RESIGNED, Exit.FORFEITED):
            return Outcome.RESIGNED if self.exit == Exit.RESIGNED else Outcome.TIMED_OUT
        return Outcome.PLAYED if self.place else Outcome.STOPPED

    @property
    def leaving_in_words(self) -> str:
        """Empty for a player who did not leave early."""
        if self.put_out_by:
            return self.get_put_out_by_display()
        has_left = self.outcome in (Outcome.RESIGNED, Outcome.TIMED_OUT)
        return str(self.outcome.label) if has_left else ""

    @property
    def is_a_bots(self) -> bool:
        return bool(self.user and self.user.is_bot)

    @property
    def name(self) -> str:
        # The host sits first, so a lone computer is Robot 1.
        return self.user.name if self.user else f"Robot {self.number}"

    @property
    def marked_name(self) -> str:
        return self.user.marked_name if self.user else self.name

    @property
    def owner_name(self) -> str | None:
        return self.user.owner.name if self.user and self.user.owner else None


class Socket(NamedTuple):
    """An attendance with its connection."""

    user_id: int | None
    session_key: str
    process_id: UUID
    nonce: str
    looking: bool


class Attendances(models.QuerySet["Attendance"]):
    def by_table(self, tables: Iterable[Table]) -> dict[int, list[Socket]]:
        """The earliest first."""
        found: dict[int, list[Socket]] = {table.pk: [] for table in tables}
        of_connection = ("connection__user", "connection__session_key", "connection__process")
        rows = self.filter(table__in=found).values_list(
            "pk", "table", *of_connection, "nonce", "looking"
        )
        for _pk, table_id, *fields in sorted(rows):
            found[table_id].append(Socket(*fields))
        return found


class Attendance(models.Model):
    """A socket that has a table open."""

    connection = models.OneToOneField(Connection, models.CASCADE, primary_key=True)
    table = models.ForeignKey(Table, models.CASCADE, related_name="attendances")
    nonce = models.CharField(max_length=64, blank=True)
    looking = models.BooleanField(
        default=True, db_default=True, help_text="False while its page is in the background."
    )

    objects = Attendances.as_manager()

    def __str__(self) -> str:
        return f"{self.connection_id} at {self.table_id}"


class ChatLine(models.Model):
    table = models.ForeignKey(
        Table, models.CASCADE, related_name="chat_lines", verbose_name=_("table")
    )
    user = models.ForeignKey(
        User, models.CASCADE, related_name="chat_lines", verbose_name=_("player")
    )
    text = models.TextField(
        _("text"),
    )
    phrase = models.CharField(max_length=20, blank=True, help_text="Of a stock phrase.")
    key = models.CharField(
        max_length=32,
        blank=True,
        default="",
        db_default="",
        help_text="Chosen by the sender, so that a line that is sent again is said once.",
    )
    hidden = models.BooleanField(_("hidden"), default=False)
    said_at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("chat line")
        verbose_name_plural = _("chat lines")

    def __str__(self) -> str:
        return self.text
