"""Reporting a player, a chat line, a club or a tournament to the moderators."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import relations
from accounts.models import User
from accounts.refusals import Refusal
from accounts.typed_text import TypedLine
from games.live.chat import lines_at
from games.models import ChatLine, Table
from lobby.desk import queue
from lobby.models import Report
from lobby.tasks import study_reported

LINES_AROUND = 10


class TooManyReports(Refusal):
    code = "too_many_reports"
    sentence = _("The moderators already have many open reports from you.")


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason.choices)
    note = TypedLine(label=_("What happened?"), max_length=500, required=False)
    table = forms.SlugField(required=False, widget=forms.HiddenInput)
    line = forms.IntegerField(
        required=False, widget=forms.HiddenInput, min_value=0, max_value=2**62
    )


def appears_in_public(user: User) -> bool:
    return user.is_member or user.seats.filter(table__access=Table.Access.ANYONE).exists()


def may_report(reporter: User, accused: User) -> bool:
    """Members report whoever appears in public. Otherwise the two must have met at a table."""
    if reporter.pk in (accused.pk, accused.owner_id):
        return False
    if reporter.is_member and appears_in_public(accused):
        return True
    tables = reporter.seats.values("table")
    return any(
        rows.filter(table__in=tables).exists() for rows in (accused.seats, accused.chat_lines)
    )


@transaction.atomic
def file_report(reporter: User, accused: User, form: ReportForm) -> None:
    relations.lock_pair(reporter, accused)
    given = form.cleaned_data
    # Only a table that the reporter sits at, or a report could copy strangers' chat.
    table = Table.objects.filter(code=given["table"], seats__user=reporter).first()
    lines = lines_at(table) if table else ChatLine.objects.none()
    line = lines.filter(pk=given["line"] or 0, user=accused).first()
    about = {"accused": accused, "table": table, "line": line}
    about |= {"reason": given["reason"], "note": given["note"]}
    _file_once(reporter, about, chat_copy=_chat_around(lines, line))


def report_words(reporter: User, subject: Model, words: str) -> None:
    """Those of a club or a tournament, as they stand now. The caller holds the subject's lock."""
    about = {"subject_type": ContentType.objects.get_for_model(subject), "subject_id": subject.pk}
    _file_once(reporter, about | {"reason": Report.Reason.PROFILE, "note": words})


def _file_once(reporter: User, about: dict[str, Any], **copies: Any) -> None:
    """A report that is open already is not filed again."""
    still_open = reporter.reports_made.filter(is_open=True)
    if still_open.filter(**about).exists():
        return
    if still_open.count() >= settings.CHINCHON_OPEN_REQUESTS:
        raise TooManyReports
    reporter.reports_made.create(**about, **copies)
    queue.announce()
    if "accused" in about:
        transaction.on_commit(lambda: study_reported.delay(), robust=True)


def forget_lines_of(user: User) -> None:
    # All reports, which are few: a line is also read at rematches that its writer never sat at.
    for report in Report.objects.only("chat_copy"):
        kept = [line for line in report.chat_copy if line["user"] != user.pk]
        if kept != report.chat_copy:
            Report.objects.filter(pk=report.pk).update(chat_copy=kept)


def _chat_around(lines: QuerySet[ChatLine], line: ChatLine | None) -> list[dict[str, Any]]:
    lines = lines.select_related("user")
    before = (lines.filter(pk__lte=line.pk) if line else lines).order_by("-pk")[: LINES_AROUND + 1]
    after = lines.filter(pk__gt=line.pk).order_by("pk")[:LINES_AROUND] if line else ()
    return [
        {
            "user": each.user_id,
            "name": each.user.name,
            "text": each.text,
            "reported": each == line,
        }
        for each in (*list(before)[::-1], *after)
    ]
