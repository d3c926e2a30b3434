"""The reasons for which the rules refuse a move."""


class IllegalMove(Exception):
    code: str


class NotYourTurn(IllegalMove):
    code = "not_your_turn"


class MustDraw(IllegalMove):
    code = "must_draw"


class MustDiscard(IllegalMove):
    code = "must_discard"


class CardNotHeld(IllegalMove):
    code = "card_not_held"


class MayNotClose(IllegalMove):
    code = "may_not_close"


class TooEarlyToClose(MayNotClose):
    """Under the house rule by which nobody closes in their first turn."""


class EmptyPile(IllegalMove):
    code = "empty_pile"


class NotInTheGame(IllegalMove):
    code = "not_in_the_game"


class WrongPhase(IllegalMove):
    code = "wrong_phase"
