from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from accounts.languages import choose_language
from accounts.profile_form import edit_profile
from accounts.signed_in import admin_login
from chinchon_site import privacy_views
from chinchon_site.health import healthz
from chinchon_site.home_screen import manifest
from chinchon_site.metrics import metrics

catalogue = conditional_page(JavaScriptCatalog.as_view(packages=["chinchon_site"]))

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("privacy/", privacy_views.privacy, name="privacy"),
    path("accounts/profile/", edit_profile, name="edit_profile"),
    path("accounts/data.json", privacy_views.export_data, name="export_data"),
    path("accounts/delete/", privacy_views.delete_account, name="delete_account"),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/login/", admin_login),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("language/", choose_language, name="choose_language"),
    path("translations.js", catalogue, name="translations"),
]
handler500 = "chinchon_site.outage_pages.server_error"
