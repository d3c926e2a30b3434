"""`/metrics`, for a Prometheus that knows the token."""

from collections.abc import Iterator

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector

from chinchon_site.monitoring.health import parts_down
from games.live.rooms import rooms
from games.models import SweepMark, Table
from games.tables import capacity
from sockets.outages import SENTENCES
from sockets.process import process


class SiteCollector(Collector):
    def collect(self) -> Iterator[Gauge]:
        yield Gauge("chinchon_sockets", "Open on this process.", len(process.sockets))
        yield Gauge("chinchon_rooms", "Tables with a socket on this process.", len(rooms.open))
        yield Gauge("chinchon_load", "Of this process; from 1 on it is full.", process.load.share)
        down = parts_down()
        up = Gauge("chinchon_part_up", "As /healthz tells it.", labels=["part"])
        for part in SENTENCES:
            up.add_metric([part], part not in down)
        yield up
        if "database" not in down:
            yield from _of_the_whole_site()


def _of_the_whole_site() -> Iterator[Gauge]:
    playing = Table.objects.filter(status=Table.Status.PLAYING).count()
    yield Gauge("chinchon_games", "In progress on the whole site.", playing)
    held = capacity.waiting().count()
    yield Gauge("chinchon_games_waiting_for_room", "On the whole site.", held)
    if mark := SweepMark.objects.first():
        age = (timezone.now() - mark.swept_at).total_seconds()
        yield Gauge("chinchon_sweep_age_seconds", "Since the last sweep.", age)
        yield Gauge(
            "chinchon_sweep_lateness_seconds", "In the last sweep that had timeouts.", mark.lateness
        )


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not (
        settings.METRICS_TOKEN and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")
    ):
        raise Http404
    text = generate_latest(REGISTRY) + generate_latest(SiteCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
