"""Guests and members who do random things at a family's table, in a club and in its tournament."""

from random import Random

from django.test import Client

from accounts.models import User
from chinchon_site.people.claims import may_answer
from competitions import sweep
from competitions.models import Club, Membership, Tournament
from games.models import Admission, Claim, Table
from games.tables import attendance, seating
from tests import cast, tournaments

NAMES = ("Yaya", "Beto", "Luz", "Pepe", "Nina", "ana", "Tito", "Mar", "Sol", "Paz")
MOST_BROWSERS = 10


def user_of(browser):
    return User.objects.filter(pk=browser.session.get("_auth_user_id", 0)).first()


def logged_in(user):
    browser = Client()
    browser.force_login(user)
    return browser


class Crowd:
    """Each deed is one that a page offers, or offered a moment ago. Many are refused."""

    def __init__(self, seed, clock, members):
        self.chance, self.clock, self.members = Random(seed), clock, members
        _, self.link, *self.browsers = cast.family(*NAMES[:3], seats=8)
        self.browsers += map(logged_in, members[:2])
        self.browsers[3].post("/clubs/", {"name": "Primos"})
        self.browsers.append(Client())
        self.tried, self.returned = set(), 0

    def step(self):
        deeds = [name for name, often in WEIGHTS.items() for _ in range(often)]
        deed, browser = self.chance.choice(deeds), self.chance.choice(self.browsers)
        getattr(self, deed)(browser, user_of(browser))
        sweep.sweep()
        return deed

    def any_of(self, rows):
        rows = list(rows.order_by("pk"))
        return self.chance.choice(rows) if rows else None

    def _fields(self, user):
        name = user.guest_name if user and user.guest_name else self.chance.choice(NAMES)
        return {"name": name} | self.chance.choice([{}, {"leave_other": ""}])

    def _club_of(self, user):
        return self.any_of(Club.objects.filter(memberships__user=user)) if user else None

    def come_by_link(self, browser, user):
        links = Admission.objects.filter(user=None)
        link = self.chance.choice([self.link, self.any_of(links).link_path])
        browser.post(link, self._fields(user))

    def come_to_a_club(self, browser, user):
        if club := self.any_of(Club.objects.all()):
            only_join = self.chance.choice([{}, {}, {"only_join": ""}])
            browser.post(club.link_path, self._fields(user) | only_join)

    def open_a_browser(self, browser, user):
        if len(self.browsers) < MOST_BROWSERS:
            self.browsers.append(browser := Client())
            self.come_by_link(browser, None)

    def leave(self, browser, user):
        if user and (table := seating.active_table(user)):
            browser.post(f"/tables/{table.code}/leave/")

    def start(self, browser, user):
        if table := self.any_of(Table.objects.waiting().filter(host__isnull=False)):
            self.try_to_start(table)

    def try_to_start(self, table):
        people = User.objects.filter(seats__table=table)
        connections = [self.clock.attend(table, each) for each in people]
        table.refresh_from_db()
        logged_in(table.host).post(f"/tables/{table.code}/start/")
        for connection in connections:
            attendance.depart([(table.pk, connection.pk)])

    def finish(self, browser, user):
        assigned = Table.objects.waiting().filter(host=None).exclude(seats__active=False)
        if table := self.any_of(Table.objects.running() | Table.objects.filter(pk__in=assigned)):
            if table.is_waiting:
                table.seats.update(nonce="", away_since=None)
                cast.begin(table)
            still_in = cast.state_of(table).seats_in
            for seat in self.chance.sample(still_in, len(still_in) - 1):
                cast.resign(table, seat)

    def rematch(self, browser, user):
        over = Table.objects.filter(seats__user=user or 0, status="over", host__isnull=False)
        if table := over.order_by("pk").last():
            browser.post(f"/tables/{table.code}/rematch/", self._fields(user))

    def keep_the_club(self, browser, user):
        if table := self.any_of(Table.objects.filter(seats__user=user or 0, status="over")):
            browser.post(f"/tables/{table.code}/club/")

    def practise(self, browser, user):
        if (page := browser.post("/practice/")).status_code == 302:
            table = Table.objects.get(code=page.url.split("/")[-2])
            if table.is_waiting:
                self.try_to_start(table)

    def log_in(self, browser, user):
        cast.log_in(browser, self.chance.choice(self.members).username)

    def rename(self, browser, user):
        browser.post("/me/name/", {"name": self.chance.choice(NAMES)})

    def change_browser(self, browser, user):
        if user and user.guest_name:
            self.browsers.append(new := Client())
            club = self._club_of(user)
            new.post(club.link_path if club else self.link, {"name": user.guest_name, "claim": ""})
            claim = Claim.objects.filter(claimant=user_of(new) or 0).first()
            others = ((each, user_of(each)) for each in self.browsers if each is not browser)
            asked = (each for each, other in others if claim and other and may_answer(other, claim))
            if confirmer := next(asked, None):
                confirmer.post(f"/seat-claims/{claim.pk}/")
                assert user_of(new).guest_name == user.guest_name
                self.returned += 1
            self.browsers.remove(browser if confirmer else new)

    def remove_from_the_table(self, browser, user):
        if table := self.any_of(Table.objects.waiting().filter(host__isnull=False)):
            name = self.any_of(table.seats).name
            logged_in(table.host).post(f"/tables/{table.code}/remove/", {"name": name})

    def act_as_admin(self, browser, user):
        if own := self.any_of(Membership.objects.filter(user=user or 0)):
            deed = self.chance.choice(["shut-out", "make-admin"]) if own.is_member else "let-in"
            admin = logged_in(self.any_of(own.club.admins).user)
            admin.post(f"/clubs/{own.club.code}/people/{own.pk}/{deed}/")

    def leave_a_club(self, browser, user):
        if club := self._club_of(user):
            browser.post(f"/clubs/{club.code}/leave/")

    def block(self, browser, user):
        deed = self.chance.choice(["block", "unblock"])
        browser.post(f"/players/{self.chance.choice(self.members).username}/{deed}/")

    def enter(self, browser, user):
        if cup := Tournament.objects.filter(finished_at=None).first():
            for each in self.chance.sample(self.browsers, 4):
                each.post(
                    f"/tournaments/{cup.code}/{self.chance.choice(['join', 'join', 'start'])}/"
                )
        elif own := self.any_of(Membership.objects.filter(state="member", user__is_guest=False)):
            tournaments.made(own.user, [own.user], club=own.club.code, stages=2)

    def wait(self, browser, user):
        self.clock.run(self.chance.choice([4, 64]), step=4)


WEIGHTS = {
    "come_by_link": 5,
    "come_to_a_club": 5,
    "open_a_browser": 2,
    "leave": 2,
    "start": 3,
    "finish": 3,
    "rematch": 4,
    "keep_the_club": 2,
    "practise": 1,
    "log_in": 2,
    "rename": 1,
    "change_browser": 1,
    "remove_from_the_table": 1,
    "act_as_admin": 3,
    "leave_a_club": 1,
    "block": 1,
    "enter": 4,
    "wait": 1,
}
