"""One table's result: a place, a total and an outcome for each player."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.typed_text import TypedLine
from competitions.lines import Typed
from competitions.models import Entrant, Meeting, Result, Tournament
from competitions.models.tournaments import LONGEST_NOTE
from competitions.tournaments import standings
from competitions.tournaments.systems import scoring
from competitions.tournaments.typed_results import stored_lines
from games.engine.rules import SHORT_GAME
from games.models.outcomes import Outcome

LARGEST_TOTAL = 9999
_OUTCOME_OF_THE_GONE: dict[str, Outcome] = {
    Entrant.State.WITHDRAWN: Outcome.RESIGNED,
    Entrant.State.REMOVED: Outcome.REMOVED,
}


class Number(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        typed = "".join(str(value or "").split()).rstrip(".º°")
        return super().to_python(typed.replace("−", "-").replace("–", "-"))


class LineForm(forms.Form):
    place = Number(
        required=False, min_value=1, error_messages={"invalid": _("A place is a number.")}
    )
    total = Number(
        required=False,
        min_value=-LARGEST_TOTAL,
        max_value=LARGEST_TOTAL,
        error_messages={"invalid": _("A total is a whole number, such as 42 or −10.")},
    )
    outcome = forms.TypedChoiceField(
        choices=Outcome.choices, coerce=Outcome, required=False, empty_value=Outcome.PLAYED
    )


def _with_a_place(line: Typed, table: list[Typed]) -> Typed:
    """A place that is left out follows from the totals, or from who did not finish."""
    there = [each for each in table if each.outcome not in scoring.NOT_THERE]
    finished = [each for each in there if each.outcome not in scoring.UNFINISHED]
    totals = [each.total for each in finished if each.total is not None]
    if line.outcome in scoring.NOT_THERE:
        return line._replace(place=len(there) + 1)
    if len(there) == 1 and line in finished and not totals:
        return Typed(Outcome.BYE, 1, None)
    if line.place:
        return line
    if line not in finished:
        return line._replace(place=len(finished) + 1)
    if len(finished) == 1:
        return line._replace(place=1)
    if len(totals) < len(finished) or any(each.place for each in finished):
        return line
    return line._replace(place=1 + sum(total < (line.total or 0) for total in totals))


def _is_odd(table: list[Typed]) -> bool:
    played = [each for each in table if each.outcome is Outcome.PLAYED]
    ranked = sorted((each.place, each.total) for each in played if each.total is not None)
    return any(ahead[1] > behind[1] for ahead, behind in pairwise(ranked))


class Row(NamedTuple):
    result: Result
    form: LineForm


class ResultForm(forms.Form):
    """Each of its lines' fields comes once for each player, so they are forms of their own."""

    reason = TypedLine(
        label=_("Reason"),
        max_length=LONGEST_NOTE,
        required=False,
        help_text=_("Everybody sees it."),
    )

    def __init__(
        self,
        tournament: Tournament,
        meeting: Meeting,
        typed: QueryDict | None = None,
        shown: Sequence[Typed] | None = None,
    ) -> None:
        super().__init__(typed)
        self.tournament, self.meeting, self.stored = tournament, meeting, stored_lines(meeting)
        results = list(meeting.results.select_related("entry__user"))
        self.columns = {name: typed.getlist(name) if typed else [] for name in LineForm.base_fields}
        self.shown = list(shown or self.stored or ())
        # The page asks for that, so that a program's result is taken as it comes.
        self.asks_if_odd = "ask_if_odd" in self.data
        if "by_totals" in self.data:
            self.columns["place"] = [""] * len(results)
        initial = [each._asdict() for each in self.shown] or [
            {"outcome": _OUTCOME_OF_THE_GONE.get(each.entry.state)} for each in results
        ]
        self.rows = [
            Row(result, LineForm(self._typed_for(number), initial=line))
            for number, (result, line) in enumerate(zip(results, initial, strict=True))
        ]
        self.lines: list[Typed] = []

    def _typed_for(self, number: int) -> dict[str, str] | None:
        if not self.is_bound:
            return None
        typed = {name: "".join(each[number : number + 1]) for name, each in self.columns.items()}
        outcome = typed["outcome"].strip().lower().replace(" ", "_").replace("-", "_")
        return typed | {"outcome": outcome}

    def clean(self) -> None:
        if any(len(each) not in (0, len(self.rows)) for each in self.columns.values()):
            wrong_count = _("This table has %(count)d players. Give a line for each.")
            raise forms.ValidationError(wrong_count % {"count": len(self.rows)})
        if all([row.form.is_valid() for row in self.rows]):  # noqa: C419
            self.lines = self._completed([row.form.cleaned_data for row in self.rows])
            # Whatever is stored can be saved again.
            if self.lines != self.stored:
                self._check_places()
        if any(row.form.errors for row in self.rows):
            raise forms.ValidationError(
                [
                    f"{row.result.entry.name}: {error}"
                    for row in self.rows
                    for errors in row.form.errors.values()
                    for error in errors
                ],
                code="line",
            )
        if self.asks_if_odd and self.lines != self.shown and _is_odd(self.lines):
            odd = _(
                "A lower total is placed behind a higher one. If that is right, as after a "
                "Chinchón, save again."
            )
            raise forms.ValidationError(odd, code="odd")

    @property
    def has_asked(self) -> bool:
        return self.has_error(NON_FIELD_ERRORS, "odd")

    def _completed(self, given: list[dict[str, Any]]) -> list[Typed]:
        """With the same places as are stored, a column that is left out stays as it is."""
        stored = self.stored or []
        if [each["place"] for each in given] == [each.place for each in stored]:
            left_out = [name for name, each in self.columns.items() if not each]
            for each, line in zip(given, stored, strict=True):
                each.update({name: getattr(line, name) for name in left_out})
        lines = [Typed(each["outcome"], each["place"] or 0, each["total"]) for each in given]
        return lines if lines == stored else [_with_a_place(line, lines) for line in lines]

    def _check_places(self) -> None:
        there = [line for line in self.lines if line.outcome not in scoring.NOT_THERE]
        for row, line in zip(self.rows, self.lines, strict=True):
            if line.outcome not in scoring.NOT_THERE and (problem := self._problem(line, there)):
                row.form.add_error("place", problem)

    def _problem(self, line: Typed, there: list[Typed]) -> str:
        if not line.place:
            return str(_("Give this player a place, or give everybody a total."))
        if not all(each.place for each in there):
            return ""
        ahead = [each for each in there if each.place < line.place]
        level = sum(each.place == line.place for each in there)
        table = self.meeting.table
        # A computer that filled a duplicate's table has a place too, and no line.
        unlisted = table.seat_count - len(there) if table and table.policy.shares_deals else 0
        if not len(ahead) < line.place <= len(ahead) + 1 + unlisted:
            misfit = _("With %(ahead)d placed ahead, this place must be %(place)d.")
            return misfit % {"ahead": len(ahead), "place": len(ahead) + 1}
        if line.outcome in scoring.UNFINISHED and self._is_above_a_finisher(line, there):
            return str(_("Somebody who left the game is placed behind those who played on."))
        if line.outcome is Outcome.BYE and len(there) > 1:
            return str(_("Somebody else came to this table, so there was an opponent."))
        if len(ahead) < self._places_to_go_on() < len(ahead) + level:
            return str(_("Not all who share this place can go on. Give them different places."))
        return ""

    def _is_above_a_finisher(self, line: Typed, there: list[Typed]) -> bool:
        finishers = [each.place for each in there if each.outcome not in scoring.UNFINISHED]
        # In a game to a limit, somebody may have been out before this player left.
        could_be_out = self.tournament.usual_table.limit > SHORT_GAME
        return bool(finishers) and line.place <= (min if could_be_out else max)(finishers)

    def _places_to_go_on(self) -> int:
        if self.tournament.system != Tournament.System.KNOCKOUT:
            return 0
        advance = standings.advance_in(self.tournament, self.meeting.stage)
        return scoring.places_to_go_on(len(self.rows), advance)
