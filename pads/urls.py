"""The addresses of score pads."""

from django.urls import path

from pads import writing
from pads.views import opening, page, rounds

urlpatterns = [
    path("pad/", opening.new_pad, name="new_pad"),
    path("pad/<slug:code>/", page.pad_page, name="pad"),
    path("pad/<slug:code>/sheet.json", page.sheet_json, name="pad_sheet"),
    path("pad/<slug:code>/round/", rounds.add_round, name="pad_round"),
    path("pad/<slug:code>/round/<int:number>/", rounds.correct_round, name="pad_correct"),
    path("pad/<slug:code>/undo/", rounds.undo, name="pad_undo"),
    path("pad/<slug:code>/come-back/", rounds.come_back, name="pad_come_back"),
    path("pad/<slug:code>/leave/", rounds.for_a_seat, {"write": writing.leave}, "pad_leave"),
    path(
        "pad/<slug:code>/take-back/",
        rounds.for_a_seat,
        {"write": writing.take_back},
        "pad_take_back",
    ),
    path("pad/<slug:code>/keep/", opening.take_pen, name="pad_keep"),
    path("pad/<slug:code>/hand-over/", opening.give_pen_up, name="pad_hand_over"),
    path("pad/<slug:code>/again/", opening.play_again, name="pad_again"),
]
