"""Putting users at tables, with known deals."""

import re
from random import Random

from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone

from accounts import relations
from accounts.models import User
from chinchon_site.people import person
from competitions.clubs.club_tables import circle_of
from competitions.models import ClubGathering
from games.bots.levels import Level, choose
from games.engine.house_rules import rules_with
from games.engine.moves import Kind, Move, Pile
from games.engine.observation import observe
from games.engine.play import apply
from games.engine.storing import write_rules
from games.gatherings import coming
from games.guests.transfers import Transfer
from games.live.roster import read_roster
from games.models import Table
from games.play import log
from games.play.move_requests import MoveRequest
from games.play.positions import read_position
from games.tables import invitees, seating
from lobby.moderation import moderators
from tests import deals, web_client

PASSWORD = web_client.PASSWORD


def session_key(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def with_token(token):
    """A bot's client, which has no CSRF token to send."""
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def get_up(user):
    if table := seating.active_table(user):
        seating.leave_table(table, user)


def seated(users, deal=None, house_rules=None, preset="standard", **options):
    """A waiting table. A `deal` from `tests.deals` fixes its cards."""
    seats = len(users) + len(options.get("computers", ()))
    options = {"seat_count": seats, "limit": 100, "seconds": 60} | options
    if house_rules or preset != "standard":
        options["rules"] = write_rules(rules_with(preset, house_rules or {}))
    table = seating.open_table(users[0], **options)
    for user in users[1:]:
        if not table.is_public:
            invitees.add(table, user, timezone.now() + invitees.PUBLIC_LINK_LIFETIME, by_host=True)
        seating.take_seat(table, user)
    if deal is not None:
        fix_deal(table, deal)
    return table


def fix_deal(table, deal):
    table.secret = deal.to_bytes(32).hex()
    table.save(update_fields=["secret"])
    table.seats.update(nonce="")


def playing(users, deal=0, **options):
    """A table whose game has begun, without any socket."""
    return begin(seated(users, deal, **options))


def begin(table):
    table.status = Table.Status.PLAYING
    table.save(update_fields=["status"])
    log.begin(table)
    return table


def state_of(table):
    return read_position(table.pk).state


def make(table, move, seq=None):
    return log.play(read_position(table.pk), MoveRequest(move, seq)).state


def close_at_once(table, card):
    make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    return make(table, Move(Kind.CLOSE, 0, card=card))


def play_until(table, phase, most_moves=None):
    """Plain players move until the game next reaches the phase, or ends. Nobody comes back."""

    def moves(position):
        state, made = position.state, []
        while state.phase != "over" and not (made and state.phase == phase):
            if state.turn is None:
                made.append(Move(Kind.DEAL))
            else:
                made.append(choose(Level.BASELINE, observe(state, state.turn), Random(0)))
            state = apply(state, made[-1])
        return made[:most_moves]

    return log.play(read_position(table.pk), moves).state


def resign(table, seat):
    return make(table, Move(Kind.RESIGN, seat))


def finished(winner, *losers, **options):
    """A game that the losers resigned, the last of them first."""
    table = playing([winner, *losers], **{"rated": True} | options)
    for seat in range(len(losers), 0, -1):
        resign(table, seat)
    return table


def befriend(one, other):
    relations.befriend(one, other)
    relations.befriend(other, one)


def make_moderator(user):
    user.is_staff = True
    user.save()
    user.groups.add(Group.objects.get(name=moderators.GROUP))
    return user


def blundered(users, **options):
    """A finished short game in which seat 0, at move 2, threw the joker away instead of closing."""
    table = playing(users, deals.CLOSES_AT_ONCE, limit=1, **options)
    make(table, Move(Kind.DRAW, 0, Pile.STOCK))
    state = make(table, Move(Kind.DISCARD, 0, card="1o"))
    while state.turn is not None:
        state = make(table, choose(Level.EXPERT, observe(state, state.turn), Random(0)))
    return table


def visitor_at(link, name, client=None):
    """A browser that has typed a name behind a link."""
    client = client or Client()
    page = client.post(link, {"name": name})
    assert page.status_code == 302, page.context["form"].errors
    client.user = User.objects.get(pk=client.session["_auth_user_id"])
    return client


def family(*names, **fields):
    """Guests at a waiting private table: gives it, its link, and a browser for each."""
    host = Client()
    options = {"access": "invited", "seats": len(names), "seconds": 0, "name": names[0]} | fields
    page = host.get(host.post("/tables/new/", options).url)
    host.user, link = page.context["user"], re.search(r"/join/\w+/", page.text)[0]
    return page.context["table"], link, host, *(visitor_at(link, name) for name in names[1:])


def family_playing(*names, **fields):
    table, *rest = family(*names, **fields)
    fix_deal(table, deals.PLAIN)
    return begin(table), *rest


def at_the_club(club, user):
    return coming.come(circle_of(club).gathering, user)


def count_for(club, table):
    ClubGathering.objects.create(club=club, gathering_id=table.gathering_id)


def log_in_as(guest, member):
    person.transfer(Transfer(guest, member))


def log_in(client, name):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD})


def claim(link, **fields):
    """A new browser says who it is. Gives it, and the address at which that is answered."""
    browser = Client()
    browser.post(link, fields)
    browser.user = User.objects.get(pk=browser.session["_auth_user_id"])
    return browser, f"/seat-claims/{browser.user.claim.pk}/"


def view_of(table):
    return read_roster(Table.objects.get(pk=table.pk)).table_view["table"]


def names_at(table):
    return [seat.name for seat in table.seats.all()]
