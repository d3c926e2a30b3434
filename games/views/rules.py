"""`/rules/`, which teaches the viewer's rules, or those that its address names."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.cards import deck_for
from games.engine.house_rules import changes_to, choices_for, nearest_preset, values_of
from games.engine.rules import HAND_SIZE, LIMITS, MATCH_ROUNDS, MOST_SEATS_FOR_ONE_DECK
from games.play.deadlines import IDLE_WITHOUT_CLOCK
from games.tables import my_rules
from games.tables.rules_form import RulesForm, names_rules
from games.wording.house_rules import CHOICES, PRESET_LINES, PRESET_NAMES, in_words
from games.wording.rule_examples import examples_for, run_of


def rules_page(request: HttpRequest) -> HttpResponse:
    own = my_rules.rules_of(request)
    form = RulesForm(request.GET if names_rules(request.GET) else choices_for(own))
    is_valid = form.is_valid()
    rules = form.rules() if is_valid else own
    preset = form.cleaned_data["preset"] if is_valid else nearest_preset(own)
    deck, values = deck_for(rules), values_of(rules)
    context = {
        "form": form,
        "preset": preset,
        "presets": PRESET_NAMES,
        "preset_line": PRESET_LINES[preset],
        "changes": in_words(changes_to(preset, rules)),
        "choices": choices_for(rules),
        "are_own": rules == own,
        "rules": rules,
        "deck": deck,
        "figure_points": rules.rank_points[-3:],
        "pictures": {
            "run": run_of("c", 6, 4, rules),
            "jokers": dict.fromkeys(deck.jokers),
            "joker_run": ["2e", *deck.jokers[:1], "4e"],
            "two_jokers": ["3b", *deck.jokers[:2], "6b"],
            "chinchon": run_of("b", 4, HAND_SIZE, rules),
        },
        "examples": examples_for(rules),
        "limits": LIMITS[1:],
        "match_rounds": MATCH_ROUNDS,
        "turns_for_each": rules.turns_in_a_round // MOST_SEATS_FOR_ONE_DECK,
        "options": [(label, words, values[name]) for name, (label, words) in CHOICES.items()],
        "idle_hours": IDLE_WITHOUT_CLOCK // timedelta(hours=1),
    }
    return render(request, "games/rules.html", context, status=200 if is_valid else 400)
