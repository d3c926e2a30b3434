"""For `Site.backstage`: what the database holds that is kept of a release."""

from datetime import timedelta

from django.utils import timezone

from accounts import bots, relations, sanctions
from accounts.models import User
from competitions import sweep
from competitions.challenges import making
from competitions.clubs import counted_pads, founding
from competitions.tournaments import organising, seasons
from games.absences import pausing
from games.after_game import reviews
from games.computers import hints
from games.engine.house_rules import rules_with
from games.engine.lengths import Length
from games.engine.moves import Kind, Move, Pile
from games.engine.rules import STANDARD
from games.live import chat
from games.models import Claim, Review
from games.ranking import tally
from games.tables.my_rules import keep_on_account
from lobby import invitations
from lobby.evidence import studying
from lobby.models import Report
from lobby.moderation import reports
from pads import keeping, writing
from pads.typed_rounds import TypedRound
from tests import cast, deals, tournaments
from tests.competitions import attempts


def fill_with_a_little_of_everything():
    """Gives the codes of a finished game and of one that is going on, and a bot's token."""
    ana, ivo, zeljka, mia = (
        User.objects.create_user(name, f"{number}@example.com", cast.PASSWORD, about="¡Hola!")
        for number, name in enumerate(["Ana", "Ivo", "Željka", "Mia"])
    )
    cast.make_moderator(mia)
    cast.befriend(ana, ivo)
    relations.block(mia, zeljka)
    sanctions.impose(zeljka, "warning", "Be kind")
    cast.finished(ivo, zeljka, ana)
    finished = cast.blundered([ana, ivo], rated=True)
    chat.say(finished.pk, ivo, "Čestitam!")
    Report.objects.create(reporter=ana, accused=ivo, reason="other", table=finished)
    Review.objects.create(game_id=finished.pk, seat=0)
    attempts.resigned(attempts.todays(), ivo, in_round=2)
    attempts.resigned(making.among_friends(ana, "conga"), ana)
    sweep.read_finished_games()
    reviews.do_next()
    tally.count_waiting()
    running = cast.playing([ana, ivo], deals.CLOSES_AT_ONCE, house_rules={"come_back": "yes"})
    cast.close_at_once(running, "6o")
    for move in (Move(Kind.READY, 0), Move(Kind.READY, 1), Move(Kind.DRAW, 1, Pile.STOCK)):
        cast.make(running, move)
    club = founding.found(ana, "Los Primos")
    cast.count_for(club, finished)
    reports.report_words(ivo, club, club.name)
    ana.push_subscriptions.create(endpoint="https://localhost/1", session_key=cast.session_key(ana))
    beto = User.objects.create_user("Guest#9", is_guest=True, guest_name="Tío Beto")
    club.memberships.create(user=beto)
    pausing.pause(cast.playing([mia, beto], access="invited").pk, beto)
    evening = tournaments.started(ana, tournaments.field(3), system="duplicate", stages=1)
    organising.announce(evening, ana, "¡Suerte!")
    reports.report_words(ivo, evening, evening.name)
    tournaments.play_stage(evening)
    # Its season is ended, or an old backup would open new weeks whenever it is restored.
    weekly = {"club": club.code, "weekly": "on"}
    start = tournaments.typed(timezone.now() + timedelta(days=2))
    seasons.end(tournaments.made(ana, [beto], starts_at=start, **weekly).season)
    pad = keeping.start(["Ana", "Tía Sol"], Length(1), STANDARD, ana)
    writing.add_round(pad, ana, None, TypedRound(["-10", "20"]))
    counted_pads.count(pad, club, ana, [ana, None])
    tournaments.with_real_cards(mia, ["Tía Sol", "Stipe", "Mare", "Nono"])
    bot, token = bots.make(ivo, "Botko")
    cast.finished(bot, zeljka, bots_welcome=True)
    hints.note_given(running.pk, 1)
    Claim.objects.create(claimant=zeljka, guest=beto, ends_at=timezone.now() + Claim.LIFETIME)
    keep_on_account(ivo, rules_with("conga", {"close_at_most": "4"}))
    tally.count_waiting()
    studying.plan(timezone.now())
    while studying.study_some():
        pass
    invitations.invite(cast.seated([zeljka], seat_count=2), zeljka, ivo)
    return {"finished": finished.code, "running": running.code, "token": token}
