"""What a player or an onlooker does about a tournament."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guest_names, guests
from accounts.login.signed_in import member_of, to_login
from accounts.models import User
from accounts.refusals import done
from broadcast.nudges import Topic, nudge
from competitions.models import Tournament
from competitions.tournaments import entering
from competitions.tournaments.lock import changing_tournament
from competitions.views.tournaments.loading import of_a_tournament
from competitions.views.tournaments.page import page_context
from games.guests import claims
from games.guests.naming import guest_from
from games.models import Claim, Table
from games.tables import invitees
from games.tables.lock import changing
from lobby.moderation.reports import report_words

WATCHING_LIFETIME = timedelta(hours=6)


@require_POST
@of_a_tournament
def join(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = request.user
    if not member_of(user) and (tournament.is_rated or not _gives_a_name(request)):
        return to_login(request, tournament.get_absolute_url())
    # Who has played keeps their name, or the earlier results would change with it.
    has_played = (own := entering.entry_of(user, tournament)) and own.seed
    if "name" in request.POST and not (member_of(user) or has_played):
        form, entrants = guest_names.form_for(user, request.POST), entering.entrants_of(tournament)
        if not guest_from(
            request, form, entrants, has_link=tournament.access == Tournament.Access.LINK
        ):
            context = page_context(request, tournament) | {"form": form}
            return render(request, "tournaments/page.html", context, status=400)
    entering.join(tournament, guests.user_or_guest(request))
    return redirect(tournament)


def _gives_a_name(request: HttpRequest) -> bool:
    return "name" in request.POST or guest_names.has_a_name(request.user)


@require_POST
@of_a_tournament
def withdraw(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if isinstance(request.user, User):
        entering.withdraw(tournament, request.user)
    return redirect(tournament)


@require_POST
@of_a_tournament
def claim(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Somebody says that a name on the organiser's list is theirs, or takes that back."""
    names = entering.entrants_of(tournament).filter(is_only_a_name=True)
    if "withdraw" in request.POST:
        Claim.objects.filter(claimant=request.user.pk or 0, guest__in=names, refused=False).delete()
    else:
        listed = {str(user.pk): user for user in names}
        claims.ask_for_a_name(request, listed.get(request.POST.get("listed", "")), names)
    admins = tournament.club.admins.values_list("user", flat=True) if tournament.club else ()
    nudge(Topic.TOURNAMENTS, tournament.organiser_id, *admins)
    return redirect(tournament)


@require_POST
@of_a_tournament
def watch(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Whoever has a private tournament's link is let into its tables, to look on."""
    tables = Table.objects.filter(meeting__tournament=tournament, watchable=True)
    table = get_object_or_404(tables, code=request.POST.get("table", "").replace("\0", ""))
    if table.status not in (Table.Status.WAITING, Table.Status.PLAYING) and not table.is_public:
        return done(request, _("That game has just ended."))
    # A club's members watch by their membership, and only for as long as that lasts.
    if not (table.is_public or tournament.club):
        onlooker = guests.user_or_guest(request)
        with changing(table.pk) as table:
            invitees.add(table, onlooker, timezone.now() + WATCHING_LIFETIME, by_host=False)
    return redirect(table)


@require_POST
@of_a_tournament
def report(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not isinstance(request.user, User):
        return to_login(request, tournament.get_absolute_url())
    with changing_tournament(tournament.pk) as tournament:
        notes = tournament.notes.exclude(text="").order_by("-pk").values_list("text", flat=True)[:1]
        text = " · ".join(filter(None, [tournament.name, tournament.description, *notes]))
        report_words(request.user, tournament, text)
    return done(request, _("Thank you. The moderators will look at it."))
