"""Who gets what at every address, and that no GET writes. A route fails until it is listed."""

import re

import pytest
from django.db import connection
from django.urls import get_resolver

from chinchon_site import routing
from tests.safety.scene import ROLES, Scene, routes
from tests.sockets.fixtures import call

pytestmark = pytest.mark.exhaustive

# For a visitor, a guest, a stranger, the player, a banned player and a moderator. "login" is sent
# to log in or register, "on" is sent on elsewhere, and "no" is a refusal with its reason.
ANYBODY = "200 200 200 200 403 200"
EVEN_THE_BANNED = "200 200 200 200 200 200"
MEMBERS = "login login 200 200 403 200"
MEMBERS_GO_ON = "login login on on 403 on"
LOGGED_IN = "login 200 200 200 403 200"
ITS_MEMBERS = "login 404 404 {} 403 404"
LOGGED_IN_GO_ON = "login on on on 403 on"
ALL_GO_ON = "on on on on 403 on"
TO_LOGIN = "login login login login 403 login"
ITS_PLAYERS = "403 403 403 200 403 403"
ITS_KEEPER = "no no no {} 403 no"
NOBODY = "404 404 404 404 403 404"
REFUSED_AT_THE_TABLE = "login no no no 403 no"
STAFF = "login login login login 403 {}"
APPS = "lobby|accounts|games|competitions|account|socialaccount|auth"

PAGES = {
    "GET ": ANYBODY,
    "GET leaderboard/": ANYBODY,
    "GET rules/": ANYBODY,
    "GET fair-play/": ANYBODY,
    "GET privacy/": ANYBODY,
    "GET players/": ANYBODY,
    "GET players/<str:nickname>/": ANYBODY,
    "GET players/<str:nickname>/card/": ANYBODY,
    "GET join/<slug:token>/": ANYBODY,
    "GET clubs/": ANYBODY,
    "GET clubs/join/<slug:token>/": ANYBODY,
    "GET clubs/<slug:code>/": ITS_MEMBERS.format(200),
    "GET clubs/<slug:code>/settings/": ITS_MEMBERS.format(200),
    "GET clubs/<slug:code>/rules/": ITS_MEMBERS.format(200),
    "POST clubs/<slug:code>/leave/": ITS_MEMBERS.format("on"),
    "POST clubs/<slug:code>/link/": ITS_MEMBERS.format("on"),
    "POST clubs/<slug:code>/report/": ITS_MEMBERS.format(200),
    "POST clubs/<slug:code>/people/<int:pk>/<slug:deed>/": ITS_MEMBERS.format(200),
    "GET clubs/<slug:code>/count/": ITS_MEMBERS.format(404),
    "POST clubs/<slug:code>/counted/<int:pk>/": ITS_MEMBERS.format(200),
    "GET tables/<slug:code>/game-before/": "no no no 200 403 no",
    "GET me/name/": "login 200 on on 403 on",
    "GET tables/<slug:code>/club/": "no no no 200 403 no",
    "GET daily/": ANYBODY,
    "POST daily/": ALL_GO_ON,
    "GET daily/board.json": ANYBODY,
    "GET daily/teaser/": ANYBODY,
    "GET daily/<day:day>/": ANYBODY,
    "POST daily/<day:day>/": ALL_GO_ON,
    "GET daily/<day:day>/board.json": ANYBODY,
    "GET challenges/new/": ANYBODY,
    "POST challenges/new/": ALL_GO_ON,
    "GET challenges/<slug:code>/": ANYBODY,
    "POST challenges/<slug:code>/": ALL_GO_ON,
    "GET challenges/<slug:code>/board.json": ANYBODY,
    "GET tables/<slug:code>/challenge/": "no no no 200 403 no",
    "GET learn/": ANYBODY,
    "GET learn/step.json": ANYBODY,
    "GET me/": "login 200 on on 403 on",
    "GET tables/<slug:code>/retry/<int:seq>/": "403 403 403 404 403 403",
    "GET tables/<slug:code>/retry/<int:seq>/verdict/": "403 403 403 404 403 403",
    "GET tournaments/": ANYBODY,
    "GET tournaments/new/": MEMBERS,
    "GET tables/<slug:code>/tournament/": "no no no 404 403 no",
    **{
        f"{method} tournaments/<slug:code>/{page}": ITS_MEMBERS.format(answer)
        for method, page, answer in [
            ("GET", "", 200),
            ("GET", "screen/", 200),
            ("GET", "season/", 200),
            ("GET", "stages/<int:stage>/", 200),
            ("GET", "organise/", 200),
            ("GET", "change/", 200),
            ("GET", "results/", 200),
            ("GET", "stages/<int:stage>/<int:number>/", 200),
            ("GET", "enter/", 200),
            ("GET", "paper/", 200),
            ("POST", "claim/", "no"),
            ("POST", "join/", "on"),
            ("POST", "withdraw/", "on"),
            ("POST", "watch/", 404),
            ("POST", "report/", 200),
            ("POST", "start/", "no"),
            ("POST", "organise/<slug:deed>/", 200),
            ("POST", "players/<int:pk>/<slug:deed>/", 200),
        ]
    },
    **{
        f"GET tournaments/<slug:code>/{file}": "404 404 404 200 403 404"
        for file in ("standings.json", "standings.csv", "calendar.ics")
    },
    "GET pad/": ANYBODY,
    "POST pad/": "400 400 400 400 403 400",
    "GET pad/<slug:code>/": ANYBODY,
    "GET pad/<slug:code>/sheet.json": ANYBODY,
    "GET pad/<slug:code>/round/<int:number>/": ITS_KEEPER.format(200),
    **{
        f"POST pad/<slug:code>/{page}/": ITS_KEEPER.format(answer)
        for page, answer in [
            ("round", 400),
            ("round/<int:number>", 400),
            ("undo", 200),
            ("come-back", "no"),
            ("leave", "no"),
            ("take-back", "no"),
            ("keep", "on"),
            ("hand-over", "on"),
            ("again", "no"),
        ]
    },
    "GET your-games/": ANYBODY,
    "GET notices/": LOGGED_IN,
    "GET notices/key.json": ANYBODY,
    "POST notices/subscribe/": "login 400 400 400 403 400",
    "POST notices/unsubscribe/": LOGGED_IN,
    "GET service-worker.js": EVEN_THE_BANNED,
    "POST seat-claims/<int:pk>/": LOGGED_IN,
    "POST tables/<slug:code>/call-me/": REFUSED_AT_THE_TABLE,
    "POST tables/<slug:code>/resume/": "login no no on 403 no",
    "GET inbox/": EVEN_THE_BANNED,
    "GET way-back/": EVEN_THE_BANNED,
    "GET translations.js": EVEN_THE_BANNED,
    "GET manifest.webmanifest": EVEN_THE_BANNED,
    "GET source/": EVEN_THE_BANNED,
    "GET robots.txt": ANYBODY,
    "GET sitemap.xml": ANYBODY,
    "GET accounts/mail/": ANYBODY,
    "GET accounts/ban/": EVEN_THE_BANNED,
    **{
        f"GET {language}/{page}": ANYBODY
        for language in ("hr", "en", "es")
        for page in ("", "learn/", "rules/", "leaderboard/", "fair-play/", "privacy/")
    },
    "GET healthz": "503 503 503 503 503 503",
    "GET metrics": NOBODY,
    "GET bots/": MEMBERS,
    "GET bots/new/": MEMBERS,
    "GET bots/me.json": "401 401 401 401 403 401",
    "POST bots/<int:pk>/token/": "login login 404 404 403 404",
    "POST bots/<int:pk>/delete/": "login login 404 404 403 404",
    "GET inbox/reports/": ANYBODY,
    "GET players/<str:nickname>/games.ndjson": ANYBODY,
    "GET friends/": MEMBERS,
    "GET tables/own/": "200 200 200 on 403 200",
    "GET tables/new/": ANYBODY,
    "GET my-rules/": ANYBODY,
    "POST my-rules/": ALL_GO_ON,
    "GET seekers/": ANYBODY,
    "POST notices/open-tables/": LOGGED_IN,
    "GET tables/<slug:code>/progress/": "login no no 200 403 no",
    "GET tables/<slug:code>/sit/": "login on on on 403 on",
    "GET players/<str:nickname>/report/": MEMBERS,
    "POST language/": "204 204 204 204 204 204",
    "POST practice/": "on on on 409 403 on",
    "POST quick-play/": "login login on 409 403 on",
    "POST tables/new/": "login login on 409 403 on",
    "POST join/<slug:token>/": "login login on 409 403 on",
    "POST players/<str:nickname>/invite/": "login login on 409 403 on",
    "POST players/<str:nickname>/<slug:deed>/": MEMBERS,
    "POST inbox/<int:pk>/seen/": LOGGED_IN,
    "POST invitations/<int:pk>/accept/": "login login 404 409 403 404",
    "POST invitations/<int:pk>/decline/": "login login 404 200 403 404",
    "POST invitations/<int:pk>/withdraw/": "login login 404 404 403 404",
    "GET tables/<slug:code>/": "login 403 403 200 403 403",
    "GET tables/<slug:code>/invitations/": "no no no 200 403 no",
    "GET tables/<slug:code>/invited/": "no no no 200 403 no",
    "GET tables/<slug:code>/rounds/<int:number>.json": "no no no 200 403 no",
    "GET tables/<slug:code>/missed.json": "no no no 200 403 no",
    "GET tables/<slug:code>/record.json": ITS_PLAYERS,
    "GET tables/<slug:code>/replay/": ITS_PLAYERS,
    "GET tables/<slug:code>/replay.json": ITS_PLAYERS,
    "POST tables/<slug:code>/review/": ITS_PLAYERS,
    "POST tables/<slug:code>/sit/": "login no no on 403 no",
    "POST tables/<slug:code>/start/": "login no no on 403 no",
    "POST tables/<slug:code>/rematch/": "login no no 409 403 no",
    "POST tables/<slug:code>/leave/": REFUSED_AT_THE_TABLE,
    "POST tables/<slug:code>/remove/": REFUSED_AT_THE_TABLE,
    "POST tables/<slug:code>/computer/": REFUSED_AT_THE_TABLE,
    "POST tables/<slug:code>/invite/": "login login no no 403 no",
    "POST tables/<slug:code>/link/": "login no no 200 403 no",
    "GET accounts/profile/": MEMBERS,
    "GET accounts/data.json": "login 200 200 200 200 200",
    "GET accounts/delete/": "login 200 200 200 200 200",
    "GET accounts/login/": "200 200 on on 403 on",
    "GET accounts/signup/": "200 200 on on 403 on",
    "GET accounts/logout/": EVEN_THE_BANNED,
    "GET accounts/inactive/": ANYBODY,
    "GET accounts/email/": MEMBERS,
    "GET accounts/confirm-email/": ANYBODY,
    r"GET accounts/^confirm-email/(?P<key>[-:\w]+)/$": "400 400 400 400 403 400",
    "GET accounts/password/change/": MEMBERS,
    "GET accounts/password/set/": MEMBERS_GO_ON,
    "GET accounts/password/reset/": ANYBODY,
    "GET accounts/password/reset/done/": ANYBODY,
    "GET accounts/password/reset/key/done/": ANYBODY,
    "GET accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": ANYBODY,
    "GET accounts/reauthenticate/": "login 200 200 200 403 200",
    "GET accounts/reauthenticate/code/": LOGGED_IN_GO_ON,
    "GET accounts/reauthenticate/code/confirm/": LOGGED_IN_GO_ON,
    "GET accounts/login/code/confirm/": LOGGED_IN_GO_ON,
    "GET accounts/3rdparty/": MEMBERS,
    "GET accounts/3rdparty/signup/": TO_LOGIN,
    "GET accounts/3rdparty/login/cancelled/": ANYBODY,
    "GET accounts/3rdparty/login/error/": "401 401 401 401 403 401",
    "GET accounts/social/connections/": ALL_GO_ON,
    "GET accounts/social/signup/": ALL_GO_ON,
    "GET accounts/social/login/cancelled/": ALL_GO_ON,
    "GET accounts/social/login/error/": ALL_GO_ON,
    "GET admin/": STAFF.format(200),
    "GET admin/login/": "login login 403 403 403 on",
    "POST admin/logout/": "on on on on 403 200",
    "GET admin/password_change/": STAFF.format(200),
    "GET admin/password_change/done/": STAFF.format(200),
    "GET admin/jsi18n/": STAFF.format(200),
    "GET admin/autocomplete/": STAFF.format(403),
    "GET admin/r/<path:content_type_id>/<path:object_id>/": STAFF.format(404),
    f"GET admin/^(?P<app_label>{APPS})/$": STAFF.format(200),
    "GET admin/(?P<url>.*)$": STAFF.format(404),
}
MODERATED = [
    "accounts/user",
    "accounts/sanction",
    "competitions/club",
    "competitions/tournament",
    "games/table",
    "games/chatline",
    "lobby/report",
    "lobby/moderatoraction",
]
FOR_SUPERUSERS = [
    "account/emailaddress",
    "auth/group",
    "competitions/season",
    "lobby/announcement",
    "socialaccount/socialaccount",
    "socialaccount/socialapp",
    "socialaccount/socialtoken",
]
for model in MODERATED + FOR_SUPERUSERS:
    listed, missing = (200, "on") if model in MODERATED else (403, 403)
    one = "<path:object_id>/"
    pages = {"": listed, "add/": 403, one: "on", f"{one}change/": missing}
    for page, answer in (pages | {f"{one}delete/": 403, f"{one}history/": "on"}).items():
        PAGES[f"GET admin/{model}/{page}"] = STAFF.format(answer)
for model in MODERATED:
    PAGES[f"POST admin/{model}/act/<slug:name>/"] = STAFF.format(404)

SOCKETS = {
    "ws/inbox/": "signed_out nudge nudge nudge signed_out nudge",
    "ws/topics/": " ".join(["nudge"] * 6),
    "ws/lobby/": "listing listing listing listing signed_out listing",
    "ws/tables/<slug:code>/": "not_your_table " * 3 + "view signed_out not_your_table",
    "": " ".join(["refused"] * 6),
}


class Writes(list):
    """The statements that change anything but a session."""

    def __call__(self, execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "django_session" not in sql:
            self.append(sql)
        return execute(sql, *more)


def outcome(page):
    if page.status_code in (301, 302):
        return "login" if re.match(r"/(accounts|admin)/(login|signup)/", page.url) else "on"
    is_refusal = page.status_code == 409 and page["Content-Type"] == "application/json"
    return "no" if is_refusal else str(page.status_code)


def test_no_two_addresses_share_a_name():
    names = get_resolver().reverse_dict
    shared = [name for name in names if isinstance(name, str) and len(names.getlist(name)) > 1]
    # Ours replace some of allauth's on purpose.
    assert [name for name in shared if not name.startswith("account_")] == []


def test_every_page_answers_each_kind_of_person_as_listed(make_user):
    assert set(routes()) == {request.partition(" ")[2] for request in PAGES}
    scene, found = Scene(make_user), {}
    for request in PAGES:
        method, _, route = request.partition(" ")
        outcomes = []
        for role in ROLES:
            with scene.client(role) as client, connection.execute_wrapper(writes := Writes()):
                page = client.generic(method, scene.address(route), HTTP_ACCEPT="application/json")
            assert method == "POST" or route == "healthz" or not writes, (request, role, writes)
            outcomes.append(outcome(page))
            # A moderator reads the chat, to judge it.
            hidden = scene.secrets[: 3 if role == "moderator" else None]
            body = b"" if page.streaming else page.content
            assert not [each for each in hidden if each.encode() in body], (request, role)
            assert "default-src 'self'" in page["Content-Security-Policy"]
        found[request] = " ".join(outcomes)
    assert {each: found[each] for each in PAGES if found[each] != PAGES[each]} == {}


async def test_every_socket_answers_each_kind_of_person_as_listed(sockets, make_user):
    scene, found = await call(Scene, make_user), {}
    for route in (str(each.pattern) for each in routing.routes):
        outcomes = []
        for role in ROLES:
            socket = await sockets.knock(scene.address(route), session=scene.sessions[role])
            frame = await socket.receive() if socket else {"type": "refused"}
            outcomes.append(frame.get("code", frame["type"]))
        found[route] = " ".join(outcomes)
    assert found == SOCKETS
