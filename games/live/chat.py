"""The table's chat."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import product

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from accounts.refusals import Refusal
from accounts.typed_text import one_line
from games.announcements import revise, revise_series
from games.models import ChatLine, Seat, Table

RATE_WINDOW = timedelta(seconds=10)

Strangers = set[tuple[int, int]]
"""Each user with each table whose lines they may not read."""


PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "oops": _("Oops!"),
    "thanks": _("Thanks for the game!"),
}
REACTIONS = {"thumbs_up": "👍", "applause": "👏", "laugh": "😄", "surprise": "😮", "sigh": "😩"}
NUDGE = "nudge"
NUDGE_WINDOW = timedelta(seconds=30)
SAYINGS: dict[str, StrOrPromise] = {**PHRASES, **REACTIONS, NUDGE: _("It is your turn!")}


class Muted(Refusal):
    code = "chat_muted"
    sentence = _("You cannot write while you are muted.")


class EmptyLine(Refusal):
    code = "chat_empty"
    sentence = _("Type something first.")


class LineTooLong(Refusal):
    code = "chat_too_long"
    sentence = _("A message may be at most %(most)d characters long.")


class TooManyLines(Refusal):
    code = "chat_too_fast"
    sentence = _("You are writing too fast. Wait a few seconds.")


class NobodyToNudge(Refusal):
    code = "nobody_to_nudge"
    sentence = _("The game is not waiting for another player.")


class NudgedAlready(Refusal):
    code = "nudged_already"
    sentence = _("That player has just been nudged. Give them a moment.")


@transaction.atomic
def say(table_id: int, user: User, typed: str, phrase: str = "", key: str = "") -> None:
    """A line with the `key` of one that the user has said already is not said again."""
    revise(table_id)
    if key and ChatLine.objects.filter(table_id=table_id, user=user, key=key).exists():
        return
    if User.objects.get(pk=user.pk).is_muted:
        raise Muted
    text = one_line(typed)
    if not text:
        raise EmptyLine
    if len(text) > settings.CHINCHON_CHAT_LENGTH:
        raise LineTooLong(most=settings.CHINCHON_CHAT_LENGTH)
    recent = user.chat_lines.filter(said_at__gt=timezone.now() - RATE_WINDOW)
    if recent.count() >= settings.CHINCHON_CHAT_LINES_IN_10_SECONDS:
        raise TooManyLines
    ChatLine.objects.create(table_id=table_id, user=user, text=text, phrase=phrase, key=key)
    _tell_the_series(table_id)


def say_phrase(table_id: int, user: User, phrase: str, key: str = "") -> None:
    # The text is for moderators and exports; each reader gets the phrase in their language.
    with translation.override("en"):
        say(table_id, user, str(SAYINGS[phrase]), phrase, key)


@transaction.atomic
def nudge(table_id: int, user: User, awaited_id: int | None, key: str = "") -> None:
    """One at a time for the whole table, or seven players could ring the eighth in turn."""
    revise(table_id)
    if awaited_id in (None, user.pk):
        raise NobodyToNudge
    since = timezone.now() - NUDGE_WINDOW
    recent = ChatLine.objects.filter(table_id=table_id, phrase=NUDGE, said_at__gt=since)
    if (recent.exclude(user=user, key=key) if key else recent).exists():
        raise NudgedAlready
    say_phrase(table_id, user, NUDGE, key)


def text_for(line: ChatLine, language: str) -> str:
    with translation.override(language):
        return str(SAYINGS.get(line.phrase, line.text))


@transaction.atomic
def hide(line: ChatLine) -> None:
    revise(line.table_id)
    ChatLine.objects.filter(pk=line.pk).update(hidden=True)
    _tell_the_series(line.table_id)


def _tell_the_series(table_id: int) -> None:
    revise_series([Table.objects.get(pk=table_id).series_id], besides=table_id)


def lines_at(table: Table) -> QuerySet[ChatLine]:
    """A table's lines, those of the games before it, and those said while waiting for the next."""
    same_series = Q(pk=table.series_id) | Q(first_table=table.series_id)
    tables = Table.objects.filter(same_series, Q(pk__lte=table.pk) | Q(rematch_of=table))
    in_next_game = Q(table__gt=table.pk, said_at__gte=F("table__game__started_at"))
    kept = ~in_next_game | Q(table__game=None)
    return ChatLine.objects.filter(kept, table__in=list(tables.values_list("pk", flat=True)))


def strangers_to(table: Table, lines: Sequence[ChatLine], users: Collection[int]) -> Strangers:
    """A newcomer at a rematch does not read what was said at games that they had no part in."""
    earlier = {line.table_id for line in lines if line.table_id < table.pk}
    if not earlier:
        return set()
    sat = Seat.objects.filter(table__in=earlier, user__in=users).values_list("user", "table")
    return set(product(users, earlier)).difference(sat)
