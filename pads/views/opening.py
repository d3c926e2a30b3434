"""Starting a pad, and passing its pen on."""

from allauth.core import ratelimit
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import User
from accounts.refusals import Refusal
from games.tables import my_rules
from pads import keeping, refusals
from pads.forms import NewPadForm
from pads.models import Pad

LISTED = 5


def new_pad(request: HttpRequest) -> HttpResponse:
    typed = request.POST if request.method == "POST" else None
    form = NewPadForm(typed, initial=my_rules.choices_of(request))
    status = 200 if typed is None else 400
    if form.is_valid():
        try:
            _count_a_pad(request)
            keeper = guests.user_or_guest(request)
        except Refusal as refusal:
            # Shown on the form, so that the names need not be typed again.
            form.add_error("names", refusal.message)
            status = 429
        else:
            names = form.cleaned_data["names"]
            return redirect(keeping.start(names, form.length(), form.rules(), keeper))
    user = request.user
    own = user.pads.order_by("-changed_at")[:LISTED] if isinstance(user, User) else ()
    return render(request, "pads/new.html", {"form": form, "own_pads": own}, status=status)


@require_POST
def play_again(request: HttpRequest, code: str) -> HttpResponse:
    pad = get_object_or_404(Pad, code=code)
    keeping.require_keeper(pad, request.user)
    _count_a_pad(request)
    return redirect(keeping.play_again(pad, request.user))


@require_POST
def take_pen(request: HttpRequest, code: str) -> HttpResponse:
    pad = get_object_or_404(Pad, code=code)
    # Asked before the lock too, so that no guest is made only to be refused.
    if pad.keeper_id and not pad.is_kept_by(request.user):
        raise refusals.AlreadyKept
    keeping.take_pen(pad, guests.user_or_guest(request))
    return redirect(pad)


@require_POST
def give_pen_up(request: HttpRequest, code: str) -> HttpResponse:
    pad = get_object_or_404(Pad, code=code)
    keeping.give_pen_up(pad, request.user)
    return redirect(pad)


def _count_a_pad(request: HttpRequest) -> None:
    if not (settings.CHINCHON_PADS_AN_HOUR and ratelimit.consume(request, action="new_pad")):
        raise refusals.TooManyPads
