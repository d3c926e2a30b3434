"""Refusals: exceptions with a code and a translated sentence, and how a page shows them."""

from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    code: str
    sentence: StrOrPromise
    status: int | None = None
    """Set where the address itself is wrong, and so gets an error page."""

    def __init__(self, **values: Any) -> None:
        super().__init__(self.code)
        self.values = values

    @property
    def message(self) -> str:
        return str(self.sentence) % self.values

    def as_frame(self) -> dict[str, str]:
        return {"type": "error", "code": self.code, "message": self.message}


def wants_json(request: HttpRequest) -> bool:
    if vars(request).get("is_from_a_bot"):
        return True
    return request.get_preferred_type(["text/html", "application/json"]) == "application/json"


def previous_page(request: HttpRequest) -> str:
    address = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(address, {request.get_host()})
    # A refused GET must not be sent back to itself.
    loops = request.method == "GET" or address == request.build_absolute_uri()
    return address if is_ours and not loops else "/"


def done(request: HttpRequest, sentence: str = "", then: str = "") -> HttpResponse:
    """Answers a script with JSON, and a plain form by going on to `then`, or back to its page."""
    if wants_json(request):
        return JsonResponse({"type": "done", "message": sentence})
    if sentence:
        messages.success(request, sentence)
    return HttpResponseRedirect(then or previous_page(request))


def bad_form(code: str, form: BaseForm) -> JsonResponse:
    problems = " ".join(str(error) for errors in form.errors.values() for error in errors)
    return JsonResponse({"type": "error", "code": code, "message": problems}, status=400)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a view's refusal as a message on the page that the player came from."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        if wants_json(request) or (exception.status and request.path.endswith(".json")):
            return JsonResponse(exception.as_frame(), status=exception.status or 409)
        if exception.status:
            context = {"reason": exception.message}
            return render(request, "error.html", context, status=exception.status)
        messages.error(request, exception.message)
        return HttpResponseRedirect(previous_page(request))
