from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, AnonymousUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import nicknames

NICKNAME_TAKEN = _("Somebody already has this nickname.")


class Users(UserManager["User"]):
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
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.nickname_key = nicknames.key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "nickname_key"}
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(NICKNAME_TAKEN)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


AnyUser = User | AnonymousUser
