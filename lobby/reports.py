"""Reporting a player or a chat line to the moderators."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refusal
from accounts.typed_text import TypedLine
from games.models import ChatLine, Table
from lobby.models import Report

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


def file_report(reporter: User, accused: User, form: ReportForm) -> None:
    if reporter.reports_made.filter(is_open=True).count() >= settings.CHINCHON_OPEN_REQUESTS:
        raise TooManyReports
    given = form.cleaned_data
    # Only a table that the reporter sits at, or a report would hand over a stranger's chat.
    table = Table.objects.filter(code=given["table"], seats__user=reporter).first()
    line = ChatLine.objects.filter(table=table, pk=given["line"] or 0, user=accused).first()
    Report.objects.create(
        reporter=reporter,
        accused=accused,
        reason=given["reason"],
        note=given["note"],
        table=table,
        line=line,
        chat_copy=_chat_around(table, line) if table else [],
    )


def forget_lines_of(user: User) -> None:
    for report in Report.objects.filter(table__seats__user=user):
        report.chat_copy = [line for line in report.chat_copy if line["user"] != user.pk]
        report.save(update_fields=["chat_copy"])


def _chat_around(table: Table, line: ChatLine | None) -> list[dict[str, Any]]:
    lines = table.chat_lines.select_related("user")
    before = (lines.filter(pk__lte=line.pk) if line else lines).order_by("-pk")[: LINES_AROUND + 1]
    after = lines.filter(pk__gt=line.pk).order_by("pk")[:LINES_AROUND] if line else ()
    return [
        {
            "user": each.user_id,
            "name": each.user.username,
            "text": each.text,
            "reported": each == line,
        }
        for each in (*list(before)[::-1], *after)
    ]
