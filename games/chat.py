"""The table's chat."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refusal
from accounts.typed_text import one_line
from games.announcements import revise
from games.models import ChatLine

RATE_WINDOW = timedelta(seconds=10)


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
def say(table_id: int, user: User, typed: str) -> None:
    text = one_line(typed)
    if not text:
        raise EmptyLine
    if len(text) > settings.CHINCHON_CHAT_LENGTH:
        raise LineTooLong(most=settings.CHINCHON_CHAT_LENGTH)
    revise(table_id)
    recent = user.chat_lines.filter(said_at__gt=timezone.now() - RATE_WINDOW)
    if recent.count() >= settings.CHINCHON_CHAT_LINES_IN_10_SECONDS:
        raise TooManyLines
    ChatLine.objects.create(table_id=table_id, user=user, text=text)
