"""Starting a game, and dealing its rounds."""

from games.engine.cards import Cards
from games.engine.rules import HAND_SIZE
from games.engine.state import Phase, Player, Round, Setup, SheetRow, State

START_SEQ = 1


def start(setup: Setup) -> State:
    """The state after the log's first entry."""
    players = (Player(),) * len(setup.chance.nonces)
    return deal(setup, players, sheet=(), lead=setup.chance.first_lead(), seq=START_SEQ)


def deal(
    setup: Setup, players: tuple[Player, ...], sheet: tuple[SheetRow, ...], lead: int, seq: int
) -> State:
    """A new round. It needs nothing else of the earlier ones, so a replay may begin here."""
    number = len(sheet) + 1
    cards = setup.chance.shuffled(setup.deck.cards, f"deal:{number}")
    hands = []
    for player in players:
        size = 0 if player.exit else HAND_SIZE
        hands.append(cards[:size])
        cards = cards[size:]
    dealt = Round(
        number=number,
        lead=lead,
        turn=lead,
        first_discard=cards[0],
        hands=tuple(hands),
        stock=cards[1:],
        discards=cards[:1],
    )
    return State(setup, players, dealt, Phase.DRAW, seq=seq, step_seq=seq, sheet=sheet)


def deal_next(state: State) -> State:
    lead = state.in_turn_order(state.round.lead + 1)[0]
    return deal(state.setup, state.players, state.sheet, lead, state.seq)


def dealt_hands(state: State) -> dict[int, Cards]:
    """The hands as the present round began, by seat."""
    cards = state.setup.chance.shuffled(state.setup.deck.cards, f"deal:{state.round.number}")
    seats = [seat for seat, hand in enumerate(state.round.hands) if hand]
    return {seat: cards[HAND_SIZE * index :][:HAND_SIZE] for index, seat in enumerate(seats)}
