"""One of everything that an address can name, and six kinds of people to ask for it."""

import re
from contextlib import contextmanager
from datetime import timedelta

from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from accounts import sanctions
from accounts.models.sanctions import FOR_GOOD
from competitions.challenges import making, playing
from competitions.clubs import founding
from games.engine.lengths import Length
from games.engine.rules import STANDARD
from games.live import chat
from games.tables import invitees
from lobby import invitations
from lobby.models import Invitation
from pads import keeping, writing
from pads.typed_rounds import TypedRound
from tests import cast, deals, tournaments

KEY = "mnpqrstuvwxyz2"
ROLES = ("visitor", "guest", "stranger", "player", "banned", "moderator")


class Scene:
    """The player sits at a private game that is running, and has finished another."""

    def __init__(self, make_user):
        player, rival, host = map(make_user, ("Ana", "Ivo", "Eva"))
        self.users = {
            "visitor": None,
            "guest": make_user("Guest#1", is_guest=True),
            "stranger": make_user("Leo"),
            "player": player,
            "banned": make_user("Bruno"),
            "moderator": cast.make_moderator(make_user("Mia")),
        }
        self.sessions = {role: user and cast.session_key(user) for role, user in self.users.items()}
        sanctions.impose(self.users["banned"], "ban", "Cheating", FOR_GOOD)
        finished = cast.blundered([player, rival], access="invited")
        self.table = cast.playing([player, rival], deals.PLAIN, access="invited")
        chat.say(self.table.pk, rival, "Between us")
        waiting = cast.seated([host], seat_count=3, access="invited")
        invitations.invite(waiting, host, player)
        finished.refresh_from_db()
        club = founding.keep_group(finished, player)
        challenge = making.among_friends(player, "standard")
        playing.play(challenge, rival)
        weekly = {"club": club.code, "weekly": "on"}
        start = tournaments.typed(timezone.now() + timedelta(days=2))
        tournament = tournaments.made(player, [rival], starts_at=start, **weekly)
        running = tournaments.with_real_cards(player, "ABC", club=club.code)
        pad = keeping.start(["Ana", "Ivo"], Length(100), STANDARD, player)
        writing.add_round(pad, player, None, TypedRound(["-10", "20"]))
        self._client = Client()
        self.secrets = [challenge.deal_set.secret, self.table.secret, rival.email, "Between us"]
        self.values = {
            "code": self.table.code,
            "finished": finished.code,
            "club": club.code,
            "tournament": tournament.code,
            "running": running.code,
            "challenge": challenge.code,
            "pad": pad.code,
            "stage": 1,
            "day": "2026-01-01",
            "club_token": club.token,
            "nickname": "Ivo",
            "deed": "befriend",
            "number": 1,
            "seq": 2,
            "token": invitees.make_link(waiting).token,
            "pk": Invitation.objects.get().pk,
            "object_id": 0,
            "content_type_id": 0,
            "name": "warn",
            "app_label": "games",
        }

    def address(self, route):
        values = self.values
        if re.search("record|replay|review|retry|rounds|rematch", route):
            values = values | {"code": values["finished"]}
        if route.startswith("challenges/"):
            values = values | {"code": values["challenge"]}
        if route.startswith("pad/"):
            values = values | {"code": values["pad"]}
        if route.startswith("tournaments/"):
            values = values | {"code": values["running" if "stages" in route else "tournament"]}
            values["deed"] = "remove" if "players" in route else "pause"
        if route.startswith("clubs/"):
            values = values | {"code": values["club"], "token": values["club_token"]}
            values["deed"] = "make-admin"
        named = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"<\1>", route).replace("^", "").replace("$", "")
        return "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda m: str(values.get(m[1], "x")), named)

    @contextmanager
    def client(self, role):
        """Whatever it changes is undone afterwards."""
        client = self._client
        client.cookies.clear()
        if self.sessions[role]:
            client.cookies["sessionid"] = self.sessions[role]
        with transaction.atomic():
            yield client
            transaction.set_rollback(True)
        cache.clear()


def addresses_with_key(key):
    """Every address that has a code or a token in it. The admin's have numbers."""
    filled = (
        re.sub(r"<slug:(code|token)>|\(\?P<key>[^)]*\)", key, route)
        for route in routes()
        if not route.startswith("admin/")
    )
    return [
        "/" + re.sub(r"\(\?P<[^)]*\)|<[^>]*>", "1", each).replace("^", "").replace("$", "")
        for each in filled
        if key in each
    ]


def routes(patterns=None, prefix=""):
    found = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        found += routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]
    return list(dict.fromkeys(found))
