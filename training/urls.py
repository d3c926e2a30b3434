"""The addresses of the guided game."""

from django.urls import path

from training import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/step.json", views.step, name="learn_step"),
]
