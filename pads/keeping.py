"""Starting a pad, its lock, and who keeps it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone

from accounts.models import AnyUser, User
from broadcast.nudges import nudge_followers
from games.engine.lengths import Length
from games.engine.rules import Rules
from games.engine.storing import write_rules
from pads import refusals
from pads.models import Pad
from pads.scoring import sheet_of

changed = Signal()
"""Sent with `pad`, inside the transaction of every change, while the pad is locked."""


@transaction.atomic
def start(names: Sequence[str], length: Length, rules: Rules, keeper: User | None = None) -> Pad:
    pad = Pad.objects.create(
        names=list(names),
        limit=length.limit,
        rounds=length.rounds,
        rules=write_rules(rules),
        keeper=keeper,
        may_play_again=keeper is not None,
    )
    _announce(pad)
    return pad


@contextmanager
def locked(pad: Pad) -> Iterator[Pad]:
    """Yields the pad as it is stored now."""
    with transaction.atomic():
        fresh = Pad.objects.select_for_update(no_key=True).filter(pk=pad.pk).first()
        if fresh is None:
            raise Http404
        yield fresh


def save(pad: Pad) -> None:
    pad.changed_at = timezone.now()
    pad.save()
    _announce(pad)


def _announce(pad: Pad) -> None:
    changed.send(Pad, pad=pad)
    nudge_followers("pad", pad.pk)


def require_keeper(pad: Pad, user: AnyUser) -> None:
    if not pad.is_kept_by(user):
        raise refusals.NotTheKeeper


def take_pen(pad: Pad, user: User) -> None:
    with locked(pad) as pad:
        if pad.keeper_id is None:
            pad.keeper = user
            save(pad)
        elif not pad.is_kept_by(user):
            raise refusals.AlreadyKept


def give_pen_up(pad: Pad, user: AnyUser) -> None:
    with locked(pad) as pad:
        require_keeper(pad, user)
        pad.keeper = None
        save(pad)


def play_again(pad: Pad, user: AnyUser) -> Pad:
    """A pad has one next pad, to which its followers are shown the way."""
    with locked(pad) as pad:
        require_keeper(pad, user)
        if pad.next_pad:
            return pad.next_pad
        if not (pad.may_play_again and sheet_of(pad).is_over):
            raise refusals.NotPossible
        pad.next_pad = following = start(pad.names, pad.length, pad.chosen_rules, pad.keeper)
        save(pad)
        return following
