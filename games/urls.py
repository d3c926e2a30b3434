"""The addresses of tables and games."""

from django.urls import path
from django.views.generic import TemplateView

from games.views import after_game as after_game
from games.views import opening, review, rules, tables, way_back
from games.views.my_rules import choose_rules
from games.views.practice import practice
from games.views.sitting import sit

urlpatterns = [
    path("rules/", rules.rules_page, name="rules"),
    path(
        "fair-play/", TemplateView.as_view(template_name="games/fair_play.html"), name="fair_play"
    ),
    path("my-rules/", choose_rules, name="my_rules"),
    path("practice/", practice, name="practice"),
    path("way-back/", way_back.way_back, name="way_back"),
    path("tables/<slug:code>/missed.json", tables.missed, name="missed"),
    path("tables/own/", way_back.own_table, name="own_table"),
    path("tables/new/", opening.new_table, name="new_table"),
    path("tables/<slug:code>/", tables.table_page, name="table"),
    path("tables/<slug:code>/game-before/", tables.game_before, name="game_before"),
    path("tables/<slug:code>/sit/", sit, name="sit"),
    path("tables/<slug:code>/leave/", tables.leave, name="leave"),
    path("tables/<slug:code>/remove/", tables.remove, name="remove_player"),
    path("tables/<slug:code>/computer/", tables.add_computer, name="add_computer"),
    path("tables/<slug:code>/record.json", after_game.record, name="record"),
    path("tables/<slug:code>/replay/", after_game.replay_page, name="replay"),
    path("tables/<slug:code>/replay.json", after_game.replay_views, name="replay_views"),
    path("tables/<slug:code>/review/", review.review, name="review"),
    path("tables/<slug:code>/retry/<int:seq>/", review.retry, name="retry"),
    path("tables/<slug:code>/retry/<int:seq>/verdict/", review.verdict, name="retry_verdict"),
    path("tables/<slug:code>/start/", tables.start, name="start"),
    path("tables/<slug:code>/call-me/", tables.go_on_call, name="go_on_call"),
    path("tables/<slug:code>/resume/", tables.resume, name="resume"),
    path("tables/<slug:code>/rematch/", tables.rematch, name="rematch"),
    path("tables/<slug:code>/rounds/<int:number>.json", tables.round_result, name="round_result"),
]
