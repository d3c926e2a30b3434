"""The front page."""

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import guest_names
from accounts.login.signed_in import member_of
from accounts.models import AnyUser, User
from games.engine.cards import deck_for
from games.engine.house_rules import PRESETS, may_be_rated
from games.engine.lengths import LENGTHS
from games.models import Seat
from games.tables import my_rules
from games.tables.forms import LEVEL_NAMES, WITH_MY_PEOPLE, NewTableForm
from games.tables.meanwhile import PRACTICE_LENGTH
from lobby.listing.contents import listing
from lobby.models import Announcement
from lobby.quick_play import USUAL
from lobby.views.company import CHOICES


def lobby(request: HttpRequest) -> HttpResponse:
    current = Announcement.objects.exclude(until__lte=timezone.now())
    announcements = current.filter(language__in=["", request.LANGUAGE_CODE]).order_by("-pk")
    if "part" in request.GET:
        return render(request, "lobby/announcements.html", {"announcements": announcements})
    rules = my_rules.rules_of(request)
    context = {
        "presets": PRESETS,
        "filters": CHOICES,
        "lengths": LENGTHS,
        "levels": LEVEL_NAMES,
        "first_length": PRACTICE_LENGTH.key,
        "fan": [(*deck_for(rules).jokers, "1o")[0], "10c", "11e", "12b", "1c"],
        "announcements": announcements,
        "seats_aside": _seats_aside(request.user),
        "may_be_rated": member_of(request.user) and may_be_rated(rules, USUAL["seat_count"]),
        "has_a_name": guest_names.has_a_name(request.user),
        "may_meet_people": not guest_names.obstacle_to_a_name(request, has_link=False),
        "with_my_people": WITH_MY_PEOPLE,
        "usual_length": NewTableForm.base_fields["limit"].initial,
        "name_form": guest_names.form_for(request.user),
        # The page has both, so their fields need different ids.
        "anyone_form": guest_names.NameForm(auto_id="own-%s"),
    }
    return render(request, "lobby/lobby.html", listing([request.user.pk]) | context)


@never_cache
def your_games(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/your_games.html", {"seats_aside": _seats_aside(request.user)})


def _seats_aside(user: AnyUser) -> list[Seat]:
    if not isinstance(user, User):
        return []
    seats = (
        user.seats.in_play()
        .filter(aside=True)
        .select_related("table__deal_set__challenge__creator")
        .order_by("-pk")
    )
    return list(
        seats.prefetch_related(Prefetch("table__seats", Seat.objects.select_related("user")))
    )
