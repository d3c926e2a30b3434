from django.urls import path
from django.views.generic import TemplateView

from games import rules_page, views, way_back
from games.after_game import views as after_game
from games.computers.practice import practice

urlpatterns = [
    path("rules/", rules_page.rules_page, name="rules"),
    path(
        "fair-play/", TemplateView.as_view(template_name="games/fair_play.html"), name="fair_play"
    ),
    path("practice/", practice, name="practice"),
    path("way-back/", way_back.way_back, name="way_back"),
    path("tables/<slug:code>/missed.json", views.missed, name="missed"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/<slug:code>/", views.table_page, name="table"),
    path("tables/<slug:code>/sit/", views.sit, name="sit"),
    path("tables/<slug:code>/leave/", views.leave, name="leave"),
    path("tables/<slug:code>/remove/", views.remove, name="remove_player"),
    path("tables/<slug:code>/computer/", views.add_computer, name="add_computer"),
    path("tables/<slug:code>/record.json", after_game.record, name="record"),
    path("tables/<slug:code>/replay/", after_game.replay_page, name="replay"),
    path("tables/<slug:code>/replay.json", after_game.replay_views, name="replay_views"),
    path("tables/<slug:code>/review/", after_game.review, name="review"),
    path("tables/<slug:code>/start/", views.start, name="start"),
    path("tables/<slug:code>/rematch/", views.rematch, name="rematch"),
    path("tables/<slug:code>/rounds/<int:number>.json", views.round_result, name="round_result"),
]
