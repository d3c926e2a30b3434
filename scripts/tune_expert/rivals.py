"""Fitting how the expert reads its rivals, from games in which every card is known."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.bots.clues import card_clues
from games.bots.model import Model
from games.bots.reading import Reading
from games.bots.turn import Turn
from games.engine.cards import single_cards
from games.engine.layouts import best_layout
from games.engine.observation import observe
from games.engine.state import Phase, State
from scripts.tune_expert.arrays import Array, np

NEWTON_STEPS = 12
RIDGE = 3.0


def fit_reading(states: Sequence[State], model: Model) -> Model:
    playing = [state for state in states if state.phase is Phase.DRAW]
    model = replace(model, clues=_fit_clues(playing, model))
    points = _fit_points(playing, model)
    return replace(model, points_in_hand=points, lay_off_share=_lay_off_share(states))


def _fit_clues(states: Sequence[State], model: Model) -> dict[str, float]:
    """A logistic regression: is an unseen card in this rival's hand, or in the stock?"""
    hands = list(_hands_with_clues(states, model))
    names = sorted({name for strengths, _ in hands for name in strengths})
    blocks, offsets = [], []
    for strengths, held in hands:
        block = np.array([strengths.get(name, np.zeros(len(held))) for name in names]).T
        # A hand has a fixed size, so a clue can only favour some cards over the others.
        blocks.append(np.column_stack([block - block.mean(axis=0), np.ones(len(held))]))
        offsets.append(np.full(len(held), np.log(held.sum() / (~held).sum())))
    inputs, offset = np.concatenate(blocks), np.concatenate(offsets)
    truth = np.concatenate([held for _, held in hands])
    weights = np.zeros(len(names) + 1)
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-inputs @ weights - offset))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, inputs.T @ (truth - chance) - RIDGE * weights)
    return dict(zip(names, weights[:-1].round(3).tolist(), strict=True))


def _hands_with_clues(
    states: Sequence[State], model: Model
) -> Iterator[tuple[dict[str, Array], Array]]:
    for state in states:
        turn = Turn(observe(state, state.turn))
        reading, deck = Reading(turn, model), turn.deck
        rival = reading.rivals[-1]
        hidden = deck.pack(state.round.hands[rival.seat]) & reading.memory.unseen
        if not hidden or not state.round.stock:
            continue
        either = hidden | deck.pack(state.round.stock)
        cards = np.array(single_cards(either))
        strengths: dict[str, Array] = {}
        for name, spoken_of, strength in card_clues(
            rival.trail, reading.memory, deck, reading.shapes
        ):
            strengths[name] = strengths.get(name, 0) + strength * (cards & (spoken_of & either) > 0)
        yield strengths, cards & hidden > 0


def _fit_points(states: Sequence[State], model: Model) -> list[float]:
    clues, points = [], []
    for state in states:
        turn = Turn(observe(state, state.turn))
        for rival in Reading(turn, model).rivals:
            clues.append(rival.points_clues)
            hand = turn.deck.pack(state.round.hands[rival.seat])
            points.append(best_layout(hand, turn.deck).points)
    return list(np.linalg.lstsq(np.array(clues), np.array(points))[0].round(3).tolist())


def _lay_off_share(states: Sequence[State]) -> float:
    before = after = 0
    for state in states:
        result, deck = state.round.result, state.setup.deck
        if result and result.closer is not None and result.hands[result.closer].left:
            for seat in result.hands.keys() - {result.closer}:
                before += best_layout(deck.pack(state.round.hands[seat]), deck).points
                after += result.hands[seat].points
    return round(1 - after / before, 3)
