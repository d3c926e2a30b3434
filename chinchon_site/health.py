"""`/healthz`: whether each part of the site works."""

from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from redis import RedisError

from accounts.live.presence import GAP
from games.models import SweepMark


def _database_answers() -> bool:
    SweepMark.objects.exists()
    return True


def _redis_answers() -> bool:
    cache.set("health", True)
    return bool(cache.get("health"))


def _sweep_runs() -> bool:
    return SweepMark.objects.filter(swept_at__gte=timezone.now() - GAP).exists()


def _works(check: Callable[[], bool]) -> bool:
    try:
        return check()
    except (DatabaseError, RedisError):
        return False


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = {"database": _works(_database_answers)}
    parts["sweep"] = parts["database"] and _works(_sweep_runs)
    if settings.REDIS_URL:
        parts["redis"] = _works(_redis_answers)
    down = [name for name, works in parts.items() if not works]
    return JsonResponse({"ok": not down, "down": down}, status=503 if down else 200)
