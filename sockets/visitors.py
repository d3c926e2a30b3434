"""The limit on sockets of people who are not logged in, by their address, in this process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.presence import TooManySockets

_open: Counter[object] = Counter()


class TooManyVisitors(TooManySockets):
    sentence = _("Too many pages are open from your network. Log in, or close some and reload.")


@contextmanager
def counted(request: HttpRequest) -> Iterator[None]:
    address = request.META.get("REMOTE_ADDR", "")
    # One household has a whole /64 of IPv6 addresses to choose from.
    source = ip_network(f"{address}/64", strict=False) if ":" in address else address
    if _open[source] >= settings.CHINCHON_VISITOR_SOCKETS_AN_ADDRESS:
        raise TooManyVisitors
    _open[source] += 1
    try:
        yield
    finally:
        _open[source] -= 1
        if not _open[source]:
            del _open[source]
