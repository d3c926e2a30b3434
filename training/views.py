"""The guided game's page, and the answers to its steps."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.moves import Kind, Move, Pile
from games.models import Table
from games.tables.meanwhile import PRACTICE_LENGTH
from games.views.page_data import page_context
from games.wording.faces import FACES
from training import answers
from training.deals import LEARNER, SETUP
from training.steps import LAST

NEXT = "next"
_NEEDED_BY: dict[str, str] = {Kind.DRAW: "pile", Kind.DISCARD: "card", Kind.CLOSE: "card"}


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=0, max_value=LAST, required=False)
    type = forms.ChoiceField(choices=[(each, each) for each in (NEXT, *_NEEDED_BY)], required=False)
    pile = forms.ChoiceField(choices=[(each, each) for each in Pile], required=False)
    card = forms.ChoiceField(choices=[(each, each) for each in SETUP.deck.cards], required=False)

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
    # Never saved: it only tells the table's templates which game this is.
    table = Table(code="learn", limit=SETUP.limit, rounds=SETUP.rounds, seconds=0)
    context = page_context(request, table)
    context["data"]["viewer"] = answers.learners_name()
    context |= {
        # Like a replay, it has no socket, chat or rematch.
        "is_replay": True,
        "coach": FACES[answers.COACH_LEVEL],
        "coach_level": answers.COACH_LEVEL,
        "last_step": LAST,
        "practice_length": PRACTICE_LENGTH.key,
    }
    return render(request, "training/learn.html", context)


@require_safe
@never_cache
def step(request: HttpRequest) -> JsonResponse:
    form = StepForm(request.GET)
    if not form.is_valid():
        problems = " ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items())
        message = _("The guided game has no such step or move.")
        refusal = {"type": "error", "code": "bad_step", "message": f"{message} {problems}"}
        return JsonResponse(refusal, status=400)
    number = form.cleaned_data["step"] or 0
    if not form.cleaned_data["type"]:
        return JsonResponse(answers.opening(number))
    return JsonResponse(answers.answer(number, form.move()))
