from django.urls import path

from games import rules_page, views

urlpatterns = [
    path("rules/", rules_page.rules_page, name="rules"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/<slug:code>/", views.table_page, name="table"),
    path("tables/<slug:code>/sit/", views.sit, name="sit"),
    path("tables/<slug:code>/leave/", views.leave, name="leave"),
    path("tables/<slug:code>/remove/", views.remove, name="remove_player"),
    path("tables/<slug:code>/start/", views.start, name="start"),
    path("tables/<slug:code>/rematch/", views.rematch, name="rematch"),
    path("tables/<slug:code>/rounds/<int:number>.json", views.round_result, name="round_result"),
]
