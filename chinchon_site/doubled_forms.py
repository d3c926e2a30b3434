"""A form that is sent twice takes effect once, and both get the first one's answer.

Every form of ours carries a field `once`. Together with the CSRF token, which differs on every
page, it names one filling-in of one form. A request without it comes from a program, which may
mean to repeat itself; that counts as doubled only while the first is still being answered.
"""

import pickle
import time
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

FIELD = "once"
REMEMBERED_SECONDS = 30
POLL_SECONDS = 0.05
_KEY = "doubled_form_key"


class DoubledFormsMiddleware(MiddlewareMixin):
    """Goes outside the session's middleware, so that an answer has its cookies when it is kept."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method != "POST" or not _browser(request):
            return None
        key = f"form:{_digest_of(request, 'doubled form').hex()}"
        had_to_wait = _take_turn(key)
        browsers, answer = cache.get(key, ((), None))
        if _browser(request) in browsers and (had_to_wait or FIELD in request.POST):
            _end_turn(key)
            return pickle.loads(_cipher_for(request).decrypt(answer))  # type: ignore[no-any-return]
        cache.delete(key)
        vars(request)[_KEY] = key, _cipher_for(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _KEY in vars(request):
            key, cipher = vars(request)[_KEY]
            if _tells_of_an_effect(response):
                # Logging in changes the cookie, and the second request may carry either.
                renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
                browsers = (_browser(request), renewed and renewed.value)
                answer = cipher.encrypt(pickle.dumps(response))
                cache.set(key, (browsers, answer), REMEMBERED_SECONDS)
            _end_turn(key)
        return response


def _browser(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")


def _cipher_for(request: HttpRequest) -> Fernet:
    """An answer may hold a login's cookie or a bot's token, so only the same form can read it."""
    return Fernet(urlsafe_b64encode(_digest_of(request, "kept answer")))


def _digest_of(request: HttpRequest, purpose: str) -> bytes:
    sender = "" if FIELD in request.POST else _browser(request)
    sent = (sender, request.get_full_path(), request.headers.get("Accept"), [*request.POST.lists()])
    return salted_hmac(purpose, ascii(sent), algorithm="sha256").digest()


def _take_turn(key: str) -> bool:
    """True if the same form was being answered, and this one had to wait for that."""
    had_to_wait = False
    while not cache.add(f"{key}:turn", True, REMEMBERED_SECONDS):
        had_to_wait = True
        time.sleep(POLL_SECONDS)
    return had_to_wait


def _end_turn(key: str) -> None:
    cache.delete(f"{key}:turn")


def _tells_of_an_effect(response: HttpResponse) -> bool:
    is_done = isinstance(response, JsonResponse) and response.status_code == 200
    return is_done or response.status_code in (201, 302)
