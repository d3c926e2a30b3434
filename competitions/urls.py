"""The addresses of clubs."""

from django.urls import path

from competitions.views import club_page, club_settings, clubs

urlpatterns = [
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/join/<slug:token>/", club_page.by_link, name="club_link"),
    path("clubs/<slug:code>/", club_page.club_page, name="club"),
    path("clubs/<slug:code>/leave/", clubs.leave, name="leave_club"),
    path("clubs/<slug:code>/report/", clubs.report, name="report_club"),
    path("clubs/<slug:code>/settings/", club_settings.club_settings, name="club_settings"),
    path("clubs/<slug:code>/rules/", club_settings.club_rules, name="club_rules"),
    path("clubs/<slug:code>/link/", club_settings.renew_link, name="renew_club_link"),
    path(
        "clubs/<slug:code>/people/<int:pk>/<slug:deed>/",
        club_settings.act_on_member,
        name="act_on_member",
    ),
    path("tables/<slug:code>/club/", clubs.of_table, name="club_of_table"),
]
