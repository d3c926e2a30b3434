"""The addresses under `/tournaments/`."""

from django.urls import path

from competitions.views.tournaments import listing, organiser, page, playing, real_cards

urlpatterns = [
    path("", listing.tournaments, name="tournaments"),
    path("new/", listing.new_tournament, name="new_tournament"),
    path("<slug:code>/", page.tournament_page, name="tournament"),
    path("<slug:code>/screen/", page.screen, name="tournament_screen"),
    path("<slug:code>/season/", page.season_page, name="season"),
    path("<slug:code>/standings.json", page.standings_json, name="standings_json"),
    path("<slug:code>/standings.csv", page.standings_csv, name="standings_csv"),
    path("<slug:code>/calendar.ics", page.calendar, name="tournament_calendar"),
    path("<slug:code>/join/", playing.join, name="join_tournament"),
    path("<slug:code>/withdraw/", playing.withdraw, name="withdraw_from_tournament"),
    path("<slug:code>/watch/", playing.watch, name="watch_in_tournament"),
    path("<slug:code>/report/", playing.report, name="report_tournament"),
    path("<slug:code>/start/", organiser.start, name="start_tournament"),
    path("<slug:code>/organise/", organiser.desk, name="tournament_desk"),
    path("<slug:code>/organise/<slug:deed>/", organiser.act, name="act_on_tournament"),
    path("<slug:code>/change/", organiser.change, name="change_tournament"),
    path("<slug:code>/players/<int:pk>/<slug:deed>/", organiser.act_on_player, name="act_on_entry"),
    path("<slug:code>/enter/", real_cards.enter, name="enter_names"),
    path("<slug:code>/claim/", playing.claim, name="claim_listed_name"),
    path("<slug:code>/paper/", real_cards.paper, name="tournament_paper"),
    path("<slug:code>/results/", real_cards.results_page, name="tournament_results"),
    path("<slug:code>/stages/<int:stage>/", page.stage_page, name="tournament_stage"),
    path("<slug:code>/stages/<int:stage>/<int:number>/", real_cards.result, name="table_result"),
]
