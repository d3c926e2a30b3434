"""With `HSTS_SECONDS=0`, tells browsers to forget an earlier HSTS. Django would send nothing."""

from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class WithdrawHstsMiddleware(MiddlewareMixin):
    def __init__(self, get_response: Any) -> None:
        if settings.SECURE_HSTS_SECONDS or not settings.SECURE_SSL_REDIRECT:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.headers["Strict-Transport-Security"] = "max-age=0"
        return response
