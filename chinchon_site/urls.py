"""The site's addresses."""

from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from accounts.languages import choose_language
from accounts.login.signed_in import admin_login
from accounts.profile_form import edit_profile
from accounts.push import views as push
from chinchon_site.monitoring.health import healthz
from chinchon_site.monitoring.metrics import metrics
from chinchon_site.people import bot_pages, views
from chinchon_site.public import pages
from chinchon_site.public.home_screen import manifest
from chinchon_site.public.source import source

catalogue = conditional_page(JavaScriptCatalog.as_view(packages=["chinchon_site"]))

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("", include("competitions.urls")),
    path("", include("training.urls")),
    path("", include("pads.urls")),
    path("privacy/", views.privacy, name="privacy"),
    path("accounts/profile/", edit_profile, name="edit_profile"),
    path("accounts/data.json", views.export_data, name="export_data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("bots/", bot_pages.own_bots, name="own_bots"),
    path("bots/new/", bot_pages.own_bots, name="new_bot"),
    path("bots/<int:pk>/token/", bot_pages.replace_token, name="replace_token"),
    path("bots/<int:pk>/delete/", bot_pages.delete_bot, name="delete_bot"),
    path("seat-claims/<int:pk>/", views.answer_claim, name="answer_claim"),
    path("notices/", push.notices, name="notices"),
    path("notices/key.json", push.key, name="push_key"),
    path("notices/subscribe/", push.subscribe, name="subscribe"),
    path("notices/unsubscribe/", push.unsubscribe, name="unsubscribe"),
    path("service-worker.js", push.service_worker, name="service_worker"),
    path("accounts/", include("accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/login/", admin_login),
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("language/", choose_language, name="choose_language"),
    path("translations.js", catalogue, name="translations"),
    path("robots.txt", pages.robots),
    path("sitemap.xml", pages.sitemap),
    path("source/", source, name="source"),
    *(
        path(f"{code}{page}", pages.in_language)
        for code, _ in settings.LANGUAGES
        for page in pages.TITLES
    ),
]
handler500 = "chinchon_site.monitoring.outage_pages.server_error"
