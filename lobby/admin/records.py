"""Lists that are only read."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from lobby.admin.base import ModerationAdmin
from lobby.models import ModeratorAction


@admin.register(Sanction)
class SanctionAdmin(ModerationAdmin):
    list_display = ("given_at", "user", "kind", "until", "lifted", "reason")
    list_select_related = ("user",)
    lookups = ("user",)


@admin.register(ModeratorAction)
class ModeratorActionAdmin(ModerationAdmin):
    list_display = ("done_at", "moderator", "action_in_words", "target", "reason")
    fields = readonly_fields = (*list_display, "player")
    list_select_related = ("moderator",)

    @admin.display(description=_("action"), ordering="action")
    def action_in_words(self, entry: ModeratorAction) -> str:
        return str(_(entry.action))
