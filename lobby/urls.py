"""The addresses of the lobby, of players and of invitations."""

from django.urls import path

from lobby.views import (
    after_game,
    bot_status,
    company,
    friends,
    front,
    inbox,
    inviting,
    joining,
    leaderboard,
    players,
    records,
)

urlpatterns = [
    path("", front.lobby, name="lobby"),
    path("quick-play/", company.play_quickly, name="quick_play"),
    path("seekers/", company.offer, name="seekers"),
    path("notices/open-tables/", company.ask_for_open_tables, name="open_table_notices"),
    path("your-games/", front.your_games, name="your_games"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("friends/", friends.friends, name="friends"),
    path("inbox/", inbox.inbox, name="inbox"),
    path("inbox/<int:pk>/seen/", inbox.acknowledge, name="acknowledge"),
    path("bots/me.json", bot_status.bot_status, name="bot_status"),
    path("inbox/reports/", inbox.queue_length, name="queue_length"),
    path("me/", players.own_page, name="own_page"),
    path("me/name/", players.own_name, name="own_name"),
    path("players/", players.search, name="players"),
    path("players/<str:nickname>/", players.player_page, name="player"),
    path("players/<str:nickname>/games.ndjson", records.player_records, name="player_records"),
    path("players/<str:nickname>/card/", players.player_card, name="player_card"),
    path("players/<str:nickname>/invite/", inviting.challenge, name="challenge"),
    path("players/<str:nickname>/report/", friends.report, name="report"),
    path("players/<str:nickname>/<slug:deed>/", friends.relate, name="relate"),
    path("tables/<slug:code>/progress/", after_game.progress_at, name="progress_at"),
    path("tables/<slug:code>/invitations/", inviting.dialog, name="invite_dialog"),
    path("tables/<slug:code>/invited/", inviting.invited, name="invited"),
    path("tables/<slug:code>/invite/", inviting.invite, name="invite"),
    path("tables/<slug:code>/link/", inviting.set_link, name="set_link"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("invitations/<int:pk>/accept/", inviting.accept, name="accept_invitation"),
    path("invitations/<int:pk>/decline/", inviting.decline, name="decline_invitation"),
    path("invitations/<int:pk>/withdraw/", inviting.withdraw, name="withdraw_invitation"),
]
