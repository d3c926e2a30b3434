"""The table's chat."""

from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from itertools import product

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import sanctions
from accounts.models import User
from accounts.refusals import Refusal
from accounts.typed_text import one_line
from games.announcements import revise, revise_gatherings
from games.models import ChatLine, Seat, Table
from games.tables import invitees

RATE_WINDOW = timedelta(seconds=10)
EARLIER_TABLES = 10
LINES_SHOWN = 50

PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "oops": _("Oops!"),
    "thanks": _("Thanks for the game!"),
}
REACTIONS = {"thumbs_up": "👍", "laugh": "😄", "sigh": "😩", "applause": "👏", "surprise": "😮"}
"""A narrow table has room for only the first few."""
NUDGE = "nudge"
NUDGE_WINDOW = timedelta(seconds=30)
SAYINGS: dict[str, StrOrPromise] = {**PHRASES, **REACTIONS, NUDGE: _("It is your turn!")}


class EmptyLine(Refusal):
    code = "chat_empty"
    sentence = _("Type something first.")


class LineTooLong(Refusal):
    code = "chat_too_long"
    sentence = _("A message may be at most %(most)d characters long.")


class TooManyLines(Refusal):
    code = "chat_too_fast"
    sentence = _("You are writing too fast. Wait a few seconds.")


class PhrasesOnly(Refusal):
    code = "phrases_only"
    sentence = _("Among strangers a guest chats by phrases. Register to write your own.")


class NobodyToNudge(Refusal):
    code = "nobody_to_nudge"
    sentence = _("The game is not waiting for another player.")


class NudgedAlready(Refusal):
    code = "nudged_already"
    sentence = _("That player has just been nudged. Give them a moment.")


def has_only_phrases(user: User | None, table: Table) -> bool:
    return bool(user and user.is_guest and table.is_public)


@transaction.atomic
def say(table_id: int, user: User, typed: str, phrase: str = "", key: str = "") -> None:
    """A line with the `key` of one that the user has said already is not said again."""
    revise(table_id)
    if key and ChatLine.objects.filter(table_id=table_id, user=user, key=key).exists():
        return
    user, table = User.objects.get(pk=user.pk), Table.objects.get(pk=table_id)
    sanctions.require_a_voice(user)
    if has_only_phrases(user, table) and not phrase:
        raise PhrasesOnly
    # What is said after a game is read at the next table too.
    if table.status == Table.Status.OVER and not table.policy.is_assigned:
        verdict = invitees.verdict_on(table, user.pk)
        if isinstance(verdict, Refusal):
            raise verdict
    text = one_line(typed)
    if not text:
        raise EmptyLine
    if len(text) > settings.CHINCHON_CHAT_LENGTH:
        raise LineTooLong(most=settings.CHINCHON_CHAT_LENGTH)
    recent = user.chat_lines.filter(said_at__gt=timezone.now() - RATE_WINDOW)
    if recent.count() >= settings.CHINCHON_CHAT_LINES_IN_10_SECONDS:
        raise TooManyLines
    ChatLine.objects.create(table_id=table_id, user=user, text=text, phrase=phrase, key=key)
    _tell_the_gathering(table)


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
    _tell_the_gathering(line.table)


def _tell_the_gathering(table: Table) -> None:
    revise_gatherings([table.gathering_id], besides=table.pk)


def latest_lines(tables: Sequence[Table], alone: Collection[int]) -> dict[int, list[ChatLine]]:
    """By table, the earliest first. Those `alone` in their gatherings share one query."""
    most = LINES_SHOWN * len(alone)
    latest_first = ChatLine.objects.select_related("user").order_by("-pk")
    shared = list(latest_first.filter(table__in=alone)[:most])

    def lines_of(table: Table) -> Iterable[ChatLine]:
        # One long chat may have crowded the others out.
        if table.pk in alone and (len(shared) < most or len(alone) == 1):
            return [line for line in shared if line.table_id == table.pk][:LINES_SHOWN]
        return lines_at(table).select_related("user").order_by("-pk")[:LINES_SHOWN]

    return {table.pk: list(lines_of(table))[::-1] for table in tables}


def lines_at(table: Table) -> QuerySet[ChatLine]:
    """A table's lines, those of the games before it, and those said while waiting for the next."""
    tables = Table.objects.filter(gathering=table.gathering_id).values_list("pk", flat=True)
    earlier = tables.filter(pk__lt=table.pk).order_by("-pk")[:EARLIER_TABLES]
    later = tables.filter(pk__gt=table.pk).exclude(status=Table.Status.CANCELLED).order_by("pk")
    ids = [table.pk, *(earlier if table.is_rematch else ()), *(later[:1] if table.has_game else ())]
    in_next_game = Q(table__gt=table.pk, said_at__gte=F("table__game__started_at"))
    return ChatLine.objects.filter(~in_next_game | Q(table__game=None), table__in=ids)


def withheld(
    table: Table, lines: Sequence[ChatLine], seats: Sequence[Seat]
) -> set[tuple[int, int]]:
    """Each user with the id of each line from another table that they may not read.

    That is what was said without them before they came, or after their right to come ended.
    """
    elsewhere = [line for line in lines if line.table_id != table.pk]
    if not elsewhere:
        return set()
    came_at = {seat.user_id: seat.taken_at for seat in seats if seat.user_id}
    there = Seat.objects.filter(table__in={line.table_id for line in elsewhere}, user__in=came_at)
    sat = set(there.values_list("user", "table"))
    verdicts = invitees.verdicts(table, came_at)

    def may_read(user_id: int, line: ChatLine) -> bool:
        if line.table_id > table.pk:
            return not isinstance(verdicts[user_id], Refusal)
        return bool((since := came_at[user_id]) and since <= line.said_at)

    return {
        (user_id, line.pk)
        for user_id, line in product(came_at, elsewhere)
        if (user_id, line.table_id) not in sat and not may_read(user_id, line)
    }
