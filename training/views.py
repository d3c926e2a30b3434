"""The guided game's page, and the answers to its steps."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.cards import deck_for
from games.engine.house_rules import choices_for
from games.engine.moves import Kind, Move, Pile
from games.engine.rules import Rules
from games.engine.storing import write_rules
from games.models import Table
from games.tables import my_rules
from games.tables.meanwhile import PRACTICE_LENGTH
from games.views.page_data import page_context
from games.wording.faces import FACES
from training import answers
from training.deals import LEARNER, setup_for
from training.steps import LAST

NEXT = "next"
_NEEDED_BY: dict[str, str] = {Kind.DRAW: "pile", Kind.DISCARD: "card", Kind.CLOSE: "card"}


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0, max_value=LAST, required=False)
    type = forms.ChoiceField(choices=[(each, each) for each in (NEXT, *_NEEDED_BY)], required=False)
    pile = forms.ChoiceField(choices=[(each, each) for each in Pile], required=False)

    def __init__(self, data: QueryDict, rules: Rules) -> None:
        super().__init__(data)
        cards = [(each, each) for each in deck_for(rules).cards]
        self.fields["card"] = forms.ChoiceField(choices=cards, required=False)

    def clean(self) -> None:
        needed = _NEEDED_BY.get(self.cleaned_data.get("type", ""))
        if needed and self.cleaned_data.get(needed) == "":
            self.add_error(needed, self.fields[needed].error_messages["required"])

    def move(self) -> Move | None:
        asked = self.cleaned_data
        if asked["type"] == NEXT:
            return None
        if asked["type"] == Kind.DRAW:
            return Move(Kind.DRAW, LEARNER, Pile(asked["pile"]))
        return Move(Kind(asked["type"]), LEARNER, card=asked["card"])


@require_safe
@never_cache
def learn(request: HttpRequest) -> HttpResponse:
    rules = my_rules.asked_or_own(request)
    setup = setup_for(rules)
    # Never saved: it only tells the table's templates which game this is.
    table = Table(
        code="learn", limit=setup.limit, rounds=setup.rounds, seconds=0, rules=write_rules(rules)
    )
    context = page_context(request, table)
    context["data"]["viewer"] = answers.learners_name()
    context |= {
        # Like a replay, it has no socket, chat or rematch.
        "is_replay": True,
        "coach": FACES[answers.COACH_LEVEL],
        "coach_level": answers.COACH_LEVEL,
        "choices": choices_for(rules),
        "last_step": LAST,
        "practice_length": PRACTICE_LENGTH.key,
    }
    return render(request, "training/learn.html", context)


@require_safe
@never_cache
def step(request: HttpRequest) -> JsonResponse:
    rules = my_rules.asked_or_own(request)
    form = StepForm(request.GET, rules)
    if not form.is_valid():
        problems = " ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items())
        message = _("The guided game has no such step or move.")
        refusal = {"type": "error", "code": "bad_step", "message": f"{message} {problems}"}
        return JsonResponse(refusal, status=400)
    number = form.cleaned_data["step"] or 0
    if not form.cleaned_data["type"]:
        return JsonResponse(answers.opening(number, rules))
    return JsonResponse(answers.answer(number, form.move(), rules))
