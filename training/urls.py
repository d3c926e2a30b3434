"""The addresses of the guided game."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
