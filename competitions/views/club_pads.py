"""Counting a score pad's game for a club, and taking it out again."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from accounts.refusals import Refusal, done
from competitions import listed_names
from competitions.clubs import counted_pads, refusals
from competitions.clubs.access import access_club
from competitions.models import Club
from pads.models import Pad


class WhoIsWhoForm(forms.Form):
    """For each name on the pad, one of the club's people."""

    def __init__(self, club: Club, pad: Pad, *args: Any) -> None:
        super().__init__(*args)
        known = listed_names.of_club(club)
        self.people = {str(user.pk): user for _key, user in sorted(known.items())}
        names = [(pk, user.name) for pk, user in self.people.items()]
        for seat, name in enumerate(pad.names):
            same = known.get(listed_names.key_of(name))
            self.fields[f"seat-{seat}"] = forms.ChoiceField(
                label=name,
                choices=names if same else [("", _("A new name in the club")), *names],
                initial=same and same.pk,
                required=False,
            )


@never_cache
@member_or_guest_required
def count_pad(request: SignedInRequest, code: str) -> HttpResponse:
    club = access_club(request.user, code)
    # The pad's code is in the query, which no log keeps.
    pad = get_object_or_404(Pad, code=slugify(request.GET.get("pad", "")))
    if not club.members.filter(user=request.user).exists():
        raise refusals.NotAMember
    form = WhoIsWhoForm(club, pad, request.POST if request.method == "POST" else None)
    if form.is_valid():
        people = [form.people.get(form.cleaned_data[name]) for name in form.fields]
        try:
            counted_pads.count(pad, club, request.user, people)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            return redirect(club)
    context = {"club": club, "pad": pad, "form": form}
    return render(request, "clubs/count_pad.html", context, status=400 if form.errors else 200)


@require_POST
@member_or_guest_required
def take_pad_out(request: SignedInRequest, code: str, pk: int) -> HttpResponse:
    counted_pads.take_out(access_club(request.user, code), pk, request.user)
    return done(request)
