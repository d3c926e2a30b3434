"""What a table needs to know of the club that it belongs to. `competitions` provides it."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from enum import Enum, auto
from typing import Protocol

from django.db.models import Q, QuerySet

from accounts.models import User
from games.engine.storing import Json
from games.models import Gathering, Table
from games.models.kinds import Kind


class Standing(Enum):
    MEMBER = auto()
    OUTSIDER = auto()
    """May come as a visitor, by a link or an invitation."""
    SHUT_OUT = auto()


class Group(Protocol):
    @property
    def table_options(self) -> Json: ...

    @property
    def gatherings(self) -> QuerySet[Gathering]: ...

    @property
    def people(self) -> Q:
        """For a query of users."""

    def standings(self, user_ids: Collection[int]) -> dict[int, Standing]: ...

    def locked(self) -> AbstractContextManager[object]: ...

    def add_gathering(self) -> Gathering: ...

    def tell_of_new_table(self, table: Table, opener: User) -> None: ...


FINDERS: dict[Kind, Callable[[int], Group | None]] = {}
"""For each kind of table, a function from the id of its gathering to its group."""


def of_gathering(gathering_id: int, kind: str = Kind.CASUAL) -> Group | None:
    finder = FINDERS.get(Kind(kind))
    return finder(gathering_id) if finder else None


def of_table(table: Table) -> Group | None:
    return None if table.is_public else of_gathering(table.gathering_id, table.kind)
