from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from accounts.languages import choose_language
from chinchon_site.health import healthz

# The admin has no login of its own, so allauth's rate limits cover it too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

catalogue = conditional_page(JavaScriptCatalog.as_view(packages=["chinchon_site"]))

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("language/", choose_language, name="choose_language"),
    path("translations.js", catalogue, name="translations"),
]
