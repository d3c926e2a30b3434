"""What the admin's pages share: bounded lists, and actions that ask why and are logged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join

from accounts.models import User
from lobby.models import ModeratorAction

MOST_COUNTED = 2000


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500, widget=forms.Textarea({"rows": 3}))


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    perform: Callable[..., str | None]
    """Takes the object, the request and the form's values; may give a message to show."""
    form: type[ReasonForm] = ReasonForm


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
    ordering = ("-pk",)
    moderation: Sequence[Action] = ()
    lookups: Sequence[str] = ()

    def players_of(self, target: Any) -> list[User]:
        """Whom an action on the object touches."""
        return []

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Any other field could be read through the address, a letter at a time: a secret, too.
        return lookup in self.lookups

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        allowed = self.moderation if request.user.has_perm("accounts.moderate") else ()
        return {each.name: (partial(_ask_why, each), each.name, each.title) for each in allowed}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._act)
        return [path("act/<slug:name>/", view, name=self._url_name), *super().get_urls()]

    def action_url(self, action: Action, ids: Sequence[int]) -> str:
        query = {"id": list(ids)}
        return reverse(f"admin:{self._url_name}", args=[action.name], query=query)

    @admin.display(description="Actions")
    def action_links(self, target: Any) -> str:
        links = ((self.action_url(each, [target.pk]), each.title) for each in self.moderation)
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    @property
    def _url_name(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_act"

    def _act(self, request: HttpRequest, name: str) -> HttpResponse:
        action = next((each for each in self.moderation if each.name == name), None)
        ids = [each for each in request.GET.getlist("id") if each.isascii() and each.isdecimal()]
        targets = list(self.model._default_manager.filter(pk__in=[each[:18] for each in ids]))
        if not (action and targets):
            raise Http404
        moderator = cast("User", request.user)
        touches_staff = any(each.is_staff for target in targets for each in self.players_of(target))
        if not moderator.has_perm("accounts.moderate") or (
            touches_staff and not moderator.is_superuser
        ):
            raise PermissionDenied
        form = action.form(request.POST or None)
        if form.is_valid():
            for target in targets:
                self._perform(action, target, request, form.cleaned_data)
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        context = {"title": action.title, "form": form, "targets": targets, "opts": self.opts}
        return render(request, "admin/act.html", self.admin_site.each_context(request) | context)

    @transaction.atomic
    def _perform(
        self, action: Action, target: Any, request: HttpRequest, values: dict[str, Any]
    ) -> None:
        players, name = self.players_of(target), str(target)
        said = action.perform(target, request, **values)
        details = ", ".join(f"{key}: {value}" for key, value in values.items() if key != "reason")
        ModeratorAction.objects.create(
            moderator=cast("User", request.user),
            action=action.title,
            player=players[0] if len(players) == 1 else None,
            target=(f"{name} ({details})" if details else name)[:250],
            reason=values["reason"],
        )
        self.message_user(request, said or f"Done. {action.title}: {name}")


def _ask_why(
    action: Action, model_admin: ModerationAdmin, request: HttpRequest, chosen: QuerySet[Any]
) -> HttpResponse:
    return redirect(model_admin.action_url(action, list(chosen.values_list("pk", flat=True)[:100])))
