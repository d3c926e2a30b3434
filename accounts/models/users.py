"""The user: a member, a guest, a bot, or what is left of a deleted account."""

from datetime import datetime
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, AnonymousUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts import avatars, nicknames

NICKNAME_TAKEN = _("Somebody already has this nickname.")
GUEST_MARK = "~"
"""Before a guest's name. No nickname can hold it, so a guest cannot pass for a member."""
LONGEST_LISTED_NAME = 40
_LONGEST_SEARCH_KEY = 7 * nicknames.LONGEST


def _is_ahead(moment: datetime | None) -> bool:
    return moment is not None and moment > timezone.now()


def nickname_holds(typed: str) -> models.Q:
    """For searching by a part of a nickname."""
    parts = [("search_key__contains", each) for each in nicknames.spellings(typed) if each]
    return models.Q(*parts, _connector=models.Q.OR) if parts else models.Q(pk__in=[])


def _nickname_spelled(typed: str) -> models.Q:
    """A search key is one spelling, or two with a space between them."""
    found = models.Q()
    for each in nicknames.spellings(typed):
        found |= models.Q(search_key=each)
        found |= models.Q(search_key__startswith=f"{each} ")
        found |= models.Q(search_key__endswith=f" {each}")
    return found


class Users(UserManager["User"]):
    def members(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True, is_guest=False)

    def member(self, typed: str) -> "User | None":
        return self.members().filter(nickname_key=nicknames.key(typed)).first()

    def meant(self, typed: str) -> "User | None":
        """The member of that nickname, or else the only one who has it but for the accents."""
        alike = self.members().filter(_nickname_spelled(typed))
        return self.member(typed) or (alike.first() if alike.count() == 1 else None)

    def named(self, typed: str) -> models.QuerySet["User"]:
        return self.filter(nickname_key=nicknames.key(typed))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    username = models.CharField(
        _("nickname"),
        max_length=nicknames.LONGEST,
        unique=True,
        validators=[nicknames.validate],
        error_messages={"unique": NICKNAME_TAKEN},
    )
    # Stored, because SQLite folds the case of ASCII letters only.
    nickname_key = models.CharField(max_length=3 * nicknames.LONGEST, unique=True, editable=False)
    language = models.CharField(max_length=8, choices=settings.LANGUAGES, blank=True)
    search_key = models.CharField(max_length=_LONGEST_SEARCH_KEY, editable=False)
    avatar = models.CharField(max_length=16, default=avatars.any_avatar)
    country = models.CharField(max_length=2, blank=True)
    about = models.CharField(_("profile text"), max_length=200, blank=True)
    invitations_from_friends_only = models.BooleanField(default=False)
    after_login = models.CharField(
        max_length=200, blank=True, help_text="Where sign-up was to lead, in whatever browser."
    )
    confirm_by = models.DateTimeField(
        null=True, blank=True, help_text="A new account expires then, unless it is confirmed."
    )
    lost_nickname = models.CharField(
        max_length=nicknames.LONGEST,
        blank=True,
        default="",
        db_default="",
        help_text="Replaced by a moderator. While it is set, the player may choose another.",
    )
    notices_off = models.JSONField(
        default=list, db_default=[], blank=True, help_text="The kinds that are not pushed."
    )
    is_told_of_open_tables = models.BooleanField(
        default=False, db_default=False, help_text="Has asked for this kind of notice."
    )
    computer_pace = models.CharField(max_length=6, default="normal", db_default="normal")
    rules = models.JSONField(default=dict, blank=True, help_text="Empty until they are chosen.")
    is_guest = models.BooleanField(default=False, help_text="Has not registered.")
    is_only_a_name = models.BooleanField(
        default=False,
        db_default=False,
        help_text="A guest whom an organiser listed, and who has no browser here.",
    )
    guest_name = models.CharField(
        _("name as a guest"),
        max_length=LONGEST_LISTED_NAME,
        blank=True,
        default="",
        db_default="",
        help_text="As a guest typed it. Several guests may have the same.",
    )
    owner = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="bots",
        verbose_name=_("owner"),
        help_text="The member whose bot this is. None for a person.",
    )
    # When the sanctions in force end. Copied here, so that no request has to look them up.
    banned_until = models.DateTimeField(_("banned until"), null=True, blank=True)
    muted_until = models.DateTimeField(_("muted until"), null=True, blank=True)
    barred_until = models.DateTimeField(null=True, blank=True, help_text="From public tables.")
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[Users] = Users()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        permissions = [("moderate", "Can warn, mute and ban players, and act on their games")]
        indexes = [
            models.Index(fields=["date_joined"], name="joined"),
            models.Index(fields=["last_login"], condition=models.Q(is_guest=True), name="guest"),
            models.Index(
                fields=["banned_until"], condition=~models.Q(banned_until=None), name="banned"
            ),
            models.Index(
                fields=["id"],
                condition=models.Q(is_told_of_open_tables=True),
                name="told_of_tables",
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.nickname_key = nicknames.key(self.username)
        spellings = " ".join(nicknames.spellings(self.guest_name or self.username))
        self.search_key = spellings[:_LONGEST_SEARCH_KEY]
        if {"username", "guest_name"}.intersection(kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "nickname_key", "search_key"}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.username])

    @property
    def name(self) -> str:
        """What other players see."""
        if self.is_only_a_name:
            return self.guest_name or self.username
        return GUEST_MARK + self.guest_name if self.guest_name else self.username

    @property
    def is_bot(self) -> bool:
        return self.owner_id is not None

    @property
    def marked_name(self) -> str:
        """For a page that has no other way to mark a bot."""
        if not self.owner:
            return self.name
        return _("%(name)s (%(owner)s's bot)") % {"name": self.name, "owner": self.owner.name}

    @property
    def nickname_as_guest(self) -> str | None:
        """Under which others report or block a guest, whose name may be shared."""
        return self.username if self.is_guest and self.is_active else None

    @property
    def login_mark(self) -> str:
        """Changes with every login, and with `SECRET_KEY`. A browser then subscribes again."""
        return salted_hmac("login mark", f"{self.pk} {self.last_login}").hexdigest()[:12]

    @property
    def is_member(self) -> bool:
        """Neither a guest nor deleted, and so somebody with a profile. A bot has one too."""
        return self.is_active and not self.is_guest

    @property
    def is_banned(self) -> bool:
        return _is_ahead(self.banned_until)

    @property
    def is_muted(self) -> bool:
        return _is_ahead(self.muted_until)

    @property
    def is_barred(self) -> bool:
        return _is_ahead(self.barred_until)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(NICKNAME_TAKEN)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


AnyUser = User | AnonymousUser
