"""The page on which notices are chosen, and what its script sends."""

import json

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.login.signed_in import SignedInRequest, member_or_guest_required
from accounts.models import OutgoingNotice, User
from accounts.push import keys, outbox, subscriptions
from accounts.refusals import bad_form, done

Kind = OutgoingNotice.Kind
_ON_AT_FIRST = {kind.value: kind.label for kind in Kind if kind != Kind.OPEN_TABLE}
_WORKER = "worker/notices.js"


class KindsForm(forms.Form):
    kinds = forms.MultipleChoiceField(
        choices=_ON_AT_FIRST, required=False, widget=forms.CheckboxSelectMultiple
    )


@member_or_guest_required
def notices(request: SignedInRequest) -> HttpResponse:
    wanted = [kind for kind in _ON_AT_FIRST if kind not in request.user.notices_off]
    form = KindsForm(request.POST if request.method == "POST" else None, initial={"kinds": wanted})
    if not form.is_valid():
        context = {"form": form, "open_tables_a_day": outbox.OPEN_TABLES_A_DAY}
        return render(request, "account/notices.html", context)
    off = [kind for kind in _ON_AT_FIRST if kind not in form.cleaned_data["kinds"]]
    User.objects.filter(pk=request.user.pk).update(notices_off=off)
    messages.success(request, _("Your choice is saved."))
    return redirect("notices")


@require_safe
@never_cache
def key(request: HttpRequest) -> JsonResponse:
    """The service worker cannot read the CSRF cookie, and needs a token to subscribe again."""
    return JsonResponse({"key": keys.public_key(), "csrf_token": get_token(request)})


@require_POST
@member_or_guest_required
def subscribe(request: SignedInRequest) -> HttpResponse:
    form = subscriptions.SubscriptionForm(request.POST)
    if not form.is_valid():
        return bad_form("bad_subscription", form)
    session_key = request.session.session_key or ""
    subscriptions.subscribe(request.user, form, session_key, request.LANGUAGE_CODE)
    return done(request)


@require_POST
@member_or_guest_required
def unsubscribe(request: SignedInRequest) -> HttpResponse:
    request.user.push_subscriptions.filter(session_key=request.session.session_key or "").delete()
    return done(request)


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker needs an address at the root that never changes, which a static file lacks."""
    # The page that registers it names its language in the query.
    asked = (code for code, _name in settings.LANGUAGES if code in request.GET)
    with translation.override(next(asked, request.LANGUAGE_CODE)):
        offline_page = render_to_string("offline.html", {"site_name": settings.SITE_NAME})
    given = {"icon": static("home-screen/192.png"), "offlinePage": offline_page}
    script = f"self.site = {json.dumps(given)};\nimportScripts({json.dumps(static(_WORKER))});\n"
    return HttpResponse(script, content_type="text/javascript")
