"""The table's chat."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refusal
from accounts.typed_text import one_line
from games.announcements import revise
from games.models import ChatLine

RATE_WINDOW = timedelta(seconds=10)


PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "oops": _("Oops!"),
    "thanks": _("Thanks for the game!"),
}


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


@transaction.atomic
def say(table_id: int, user: User, typed: str, phrase: str = "") -> None:
    if User.objects.get(pk=user.pk).is_muted:
        raise Muted
    text = one_line(typed)
    if not text:
        raise EmptyLine
    if len(text) > settings.CHINCHON_CHAT_LENGTH:
        raise LineTooLong(most=settings.CHINCHON_CHAT_LENGTH)
    revise(table_id)
    recent = user.chat_lines.filter(said_at__gt=timezone.now() - RATE_WINDOW)
    if recent.count() >= settings.CHINCHON_CHAT_LINES_IN_10_SECONDS:
        raise TooManyLines
    ChatLine.objects.create(table_id=table_id, user=user, text=text, phrase=phrase)


def say_phrase(table_id: int, user: User, phrase: str) -> None:
    # The text is for moderators and exports; each reader gets the phrase in their language.
    with translation.override("en"):
        say(table_id, user, str(PHRASES[phrase]), phrase)


def text_for(line: ChatLine, language: str) -> str:
    with translation.override(language):
        return str(PHRASES.get(line.phrase, line.text))


@transaction.atomic
def hide(line: ChatLine) -> None:
    revise(line.table_id)
    ChatLine.objects.filter(pk=line.pk).update(hidden=True)
