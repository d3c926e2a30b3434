from django.urls import path

from lobby import players, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("players/<str:nickname>/card/", players.player_card, name="player_card"),
]
