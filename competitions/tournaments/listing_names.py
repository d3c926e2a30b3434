"""The organiser enters a list of names, for those who play with real cards."""

from contextlib import nullcontext
from dataclasses import dataclass, field

from django.db.models import Subquery
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import GUEST_MARK, LONGEST_LISTED_NAME
from competitions import listed_names
from competitions.clubs.lock import changing_club
from competitions.models import Entrant, Tournament
from competitions.tournaments import entering, name_lists, refusals
from competitions.tournaments.lock import changing_tournament

LONGEST_WARNING = 500


@dataclass
class Understood:
    """What a list would enter, and what of it would be left out."""

    new: dict[str, User | None] = field(default_factory=dict)
    """Each name with the person whom the club or the tournament knows by it."""
    twice: list[str] = field(default_factory=list)
    entered: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def warnings(self) -> list[str]:
        twice = _(
            "Twice in the list, and taken once: %(names)s. If they are two people, add a surname "
            "or an initial."
        )
        sentences = {
            twice: self.twice,
            _("Entered already: %(names)s"): self.entered,
            _("Not taken for a name: %(names)s"): self.skipped,
        }
        return [
            sentence % {"names": Truncator(", ".join(names)).chars(LONGEST_WARNING)}
            for sentence, names in sentences.items()
            if names
        ]


def understand(tournament: Tournament, pasted: str) -> Understood:
    if not tournament.takes_names:
        raise refusals.NoRealCards
    if not (tournament.is_open or tournament.takes_latecomers):
        raise refusals.EntriesClosed
    names, skipped = name_lists.read(pasted)
    known = listed_names.of_club(tournament.club)
    known |= listed_names.by_name(entering.entrants_of(tournament))
    playing = set(tournament.players.values_list("user", flat=True))
    understood, seen = Understood(skipped=skipped), set()
    for name in names:
        if len(name) > LONGEST_LISTED_NAME:
            raise refusals.NameTooLong(
                name=name[: 2 * LONGEST_LISTED_NAME], most=LONGEST_LISTED_NAME
            )
        user = known.get(key := listed_names.key_of(name))
        if key in seen:
            understood.twice.append(name)
        elif user and user.pk in playing:
            understood.entered.append(name)
        else:
            understood.new[name] = user
        seen.add(key)
    if not names:
        raise refusals.NoNames
    if len(understood.new) > (room := entering.room_in(tournament)):
        raise refusals.TooManyNames(
            count=len(understood.new), most=tournament.most_players, room=room
        )
    return understood


def enter(tournament: Tournament, pasted: str) -> Understood:
    club_lock = changing_club(tournament.club_id) if tournament.club_id else nullcontext()
    with club_lock, changing_tournament(tournament.pk) as tournament:
        understood = understand(tournament, pasted)
        for name, known in understood.new.items():
            user = known or listed_names.add(name, tournament.club)
            entry = entering.entry_of(user, tournament) or Entrant(tournament=tournament, user=user)
            entry.state, entry.has_real_cards = Entrant.State.ASKED, True
            entering.admit(tournament, entry)
        return understood


def of_last_week(tournament: Tournament) -> list[str]:
    """Empty once this week has a list."""
    listed = Entrant.objects.filter(has_real_cards=True, user__is_active=True)
    if not tournament.season_id or listed.filter(tournament=tournament).exists():
        return []
    earlier = listed.filter(tournament__season=tournament.season_id).select_related("user")
    last = earlier.order_by("-tournament").values("tournament")[:1]
    names = (each.name.lstrip(GUEST_MARK) for each in earlier.filter(tournament=Subquery(last)))
    return sorted(names, key=listed_names.key_of)
