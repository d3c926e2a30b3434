"""What the admin's pages share: bounded lists, and actions that ask why and are logged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils import translation
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from lobby.desk import queue
from lobby.models import ModeratorAction

MOST_COUNTED = 2000


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=500, widget=forms.Textarea({"rows": 3}))

    def details(self) -> str:
        """The other values as the moderator saw them, for the log."""
        shown = (
            (field.label, dict(getattr(field.field, "choices", ())).get(field.value(), value))
            for field in self
            if field.name != "reason" and (value := self.cleaned_data[field.name]) != ""
        )
        return ", ".join(f"{str(label).lower()}: {value}" for label, value in shown)


@dataclass(frozen=True)
class Action:
    name: str
    title: StrOrPromise
    perform: Callable[..., str | None]
    """Takes the object, the request and the form's values; may give a message to show."""
    form: type[ReasonForm] = ReasonForm
    fits: Callable[[Any], object] = bool
    """Takes the object, and says whether the action would do anything to it."""
    needs_superuser: bool = False
    may_touch_self: bool = True
    leads_to_the_desk: bool = False

    def is_open_to(self, moderator: User, players: Sequence[User] = ()) -> bool:
        needs_superuser = self.needs_superuser or any(each.is_staff for each in players)
        return (
            moderator.has_perm("accounts.moderate")
            and (moderator.is_superuser or not needs_superuser)
            and (self.may_touch_self or moderator not in players)
        )


def close_reports(target: Any, request: HttpRequest, reason: str) -> None:
    target.reports.update(is_open=False)


CLOSE_REPORTS = Action(
    "close",
    _("Close reports"),
    close_reports,
    fits=lambda target: target.reports.filter(is_open=True).exists(),
    leads_to_the_desk=True,
)


class BoundedPaginator(Paginator[Any]):
    """Counting a whole large table is what makes a list slow; search reaches the rest."""

    @cached_property
    def count(self) -> int:
        return cast("QuerySet[Any]", self.object_list).values("pk")[:MOST_COUNTED].count()


class ModerationAdmin(admin.ModelAdmin[Any]):
    paginator = BoundedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering: ClassVar[Any] = ("-pk",)
    moderation: Sequence[Action] = ()
    lookups: Sequence[str] = ()

    def players_of(self, target: Any) -> list[User]:
        """Whom an action on the object touches."""
        return []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Filtering by any other field would let its value be guessed, even a game's secret.
        return lookup in self.lookups

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        allowed = (each for each in self.moderation if each.is_open_to(cast("User", request.user)))
        return {each.name: (partial(_ask_why, each), each.name, each.title) for each in allowed}

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # For `action_links`, which Django calls without the request.
        if target := super().get_object(request, *args, **kwargs):
            moderator, players = cast("User", request.user), self.players_of(target)
            allowed = (each for each in self.moderation if each.is_open_to(moderator, players))
            target.offered_actions = [each for each in allowed if each.fits(target)]
        return target

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._act)
        return [path("act/<slug:name>/", view, name=self._url_name), *super().get_urls()]

    def action_url(self, action: Action, ids: Sequence[int]) -> str:
        query = {"id": list(ids)}
        return reverse(f"admin:{self._url_name}", args=[action.name], query=query)

    @admin.display(description=_("Actions"))
    def action_links(self, target: Any) -> str:
        links = (
            (self.action_url(each, [target.pk]), each.title) for each in target.offered_actions
        )
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    @property
    def _url_name(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_act"

    def _act(self, request: HttpRequest, name: str) -> HttpResponse:
        action = next((each for each in self.moderation if each.name == name), None)
        chosen = forms.ModelMultipleChoiceField(self.model._default_manager.all())
        try:
            targets = list(chosen.clean(request.GET.getlist("id")))
        except forms.ValidationError:
            raise Http404 from None
        if action is None:
            raise Http404
        players = [each for target in targets for each in self.players_of(target)]
        if not action.is_open_to(cast("User", request.user), players):
            raise PermissionDenied
        form = action.form(request.POST or None)
        if form.is_valid():
            for target in targets:
                self._perform(action, target, request, form)
            queue.announce()
            if action.leads_to_the_desk:
                return redirect("admin:index")
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        context = {"title": action.title, "form": form, "targets": targets, "opts": self.opts}
        context["players"] = players
        return render(request, "admin/act.html", self.admin_site.each_context(request) | context)

    @transaction.atomic
    def _perform(self, action: Action, target: Any, request: HttpRequest, form: ReasonForm) -> None:
        players, name = self.players_of(target), str(target)
        # The log is stored in English, and its actions are translated when they are shown.
        with translation.override("en"):
            title, details = str(action.title), form.details()
        told = {"action": action.title, "name": name}
        if not action.fits(target):
            self.message_user(
                request, _("Nothing to do. %(action)s: %(name)s") % told, messages.WARNING
            )
            return
        said = action.perform(target, request, **form.cleaned_data)
        ModeratorAction.objects.create(
            moderator=cast("User", request.user),
            action=title,
            player=players[0] if len(players) == 1 else None,
            target=(f"{name} ({details})" if details else name)[:250],
            reason=form.cleaned_data["reason"],
        )
        self.message_user(request, said or _("Done. %(action)s: %(name)s") % told)


def _ask_why(
    action: Action, model_admin: ModerationAdmin, request: HttpRequest, chosen: QuerySet[Any]
) -> HttpResponse:
    return redirect(model_admin.action_url(action, list(chosen.values_list("pk", flat=True)[:100])))
