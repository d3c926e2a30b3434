"""Bots' tokens. A token signs its bot in for playing, and for nothing else."""

import hashlib
import re
import secrets
from collections.abc import Collection

from allauth.core import ratelimit
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.refusals import Refusal

_TOKEN = re.compile(r"bot([0-9]{1,18})-[0-9a-f]{48}")
# The host's monitors send a token of their own.
_MONITORS = ("healthz", "metrics")
OPEN_TO_BOTS = {
    *("bot_status", "inbox", "leaderboard", "lobby", "own_table", "player", "rules"),
    *("accept_invitation", "decline_invitation", "new_table", "practice", "sit", "start"),
    *("leave", "missed", "rematch", "resume", "table"),
    *("player_records", "record", "round_result"),
}


class WrongToken(Refusal):
    code = "wrong_token"
    sentence = _("This token is wrong or has been replaced, or its bot was deleted.")
    status = 401


class BotBanned(Refusal):
    code = "banned"
    sentence = _("This bot or its owner is banned.")
    status = 403


class NotForBots(Refusal):
    code = "not_for_bots"
    sentence = _("A bot can only play.")
    status = 403


class TooManyRequests(Refusal):
    code = "too_many_requests"
    sentence = _("This bot has sent too many requests. Wait a minute.")
    status = 429


def renew(bot: User) -> str:
    """The hash is stored as a password that no login accepts, so a change closes the sockets."""
    token = f"bot{bot.pk}-{secrets.token_hex(24)}"
    bot.password = _hash_of(token)
    bot.save(update_fields=["password"])
    return token


def _hash_of(token: str) -> str:
    # It is random and long, so it needs no slow hash.
    return UNUSABLE_PASSWORD_PREFIX + hashlib.sha256(token.encode()).hexdigest()


def token_in(request: HttpRequest) -> str | None:
    scheme, _space, token = request.headers.get("Authorization", "").strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def bots_by_token(tokens: Collection[str], users: QuerySet[User]) -> dict[str, User]:
    ids = {token: int(match[1]) for token in tokens if (match := _TOKEN.fullmatch(token))}
    bots = users.filter(is_active=True, owner__isnull=False).in_bulk(ids.values())
    return {
        token: bots[pk]
        for token, pk in ids.items()
        if pk in bots and constant_time_compare(bots[pk].password, _hash_of(token))
    }


def bot_with(token: str) -> User | None:
    return bots_by_token([token], User.objects.all()).get(token)


class TokenMiddleware(MiddlewareMixin):
    """Goes before the check for CSRF: no browser sends a token by itself."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        page = request.resolver_match.url_name if request.resolver_match else None
        if (token := token_in(request)) is None or page in _MONITORS:
            return None
        try:
            request.user = _admit(request, token, page)
        except Refusal as refusal:
            challenge = {"WWW-Authenticate": "Bearer"} if isinstance(refusal, WrongToken) else {}
            return JsonResponse(refusal.as_frame(), status=refusal.status, headers=challenge)
        vars(request).update(csrf_processing_done=True, is_from_a_bot=True)
        return None


def _admit(request: HttpRequest, token: str, page: str | None) -> User:
    if (bot := bot_with(token)) is None:
        raise WrongToken
    if bot.is_banned:
        raise BotBanned
    if page not in OPEN_TO_BOTS:
        raise NotForBots
    if not ratelimit.consume(request, action="bot_request", key=str(bot.pk)):
        raise TooManyRequests
    return bot
