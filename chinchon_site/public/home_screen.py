"""The manifest with which a phone adds the site to its home screen."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)
FELT = "#0f4431"


@require_safe
@cache_control(max_age=60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"home-screen/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": settings.SITE_NAME,
        "start_url": "/",
        "display": "standalone",
        "icons": icons,
    }
    return JsonResponse(
        described | {"background_color": FELT, "theme_color": FELT},
        content_type="application/manifest+json",
    )
