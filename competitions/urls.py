"""The addresses of clubs, challenges and tournaments."""

from django.urls import include, path, register_converter

from competitions.views import challenges, club_pads, club_page, club_settings, clubs, daily
from competitions.views.tournaments.page import of_table

register_converter(daily.DayConverter, "day")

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
    path("clubs/<slug:code>/count/", club_pads.count_pad, name="count_pad"),
    path("clubs/<slug:code>/counted/<int:pk>/", club_pads.take_pad_out, name="take_pad_out"),
    path("tables/<slug:code>/club/", clubs.of_table, name="club_of_table"),
    path("daily/", daily.daily, name="daily"),
    path("daily/board.json", daily.board, name="daily_board"),
    path("daily/teaser/", daily.on_front_page, name="daily_teaser"),
    path("daily/<day:day>/", daily.daily, name="daily_of"),
    path("daily/<day:day>/board.json", daily.board, name="daily_board_of"),
    path("challenges/new/", challenges.new_challenge, name="new_challenge"),
    path("challenges/<slug:code>/", challenges.challenge_page, name="challenge_page"),
    path("challenges/<slug:code>/board.json", challenges.board, name="challenge_board"),
    path("tables/<slug:code>/challenge/", challenges.of_table, name="challenge_of_table"),
    path("tournaments/", include("competitions.views.tournaments.urls")),
    path("tables/<slug:code>/tournament/", of_table, name="tournament_of_table"),
]
