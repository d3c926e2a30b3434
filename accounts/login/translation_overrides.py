"""Sentences of Django and allauth that we translate ourselves. Naming them here lists them."""

from django.utils.translation import gettext_noop, ngettext_lazy

# Their translations address the reader formally, and the site does not.
TOO_FORMAL = (
    gettext_noop("Enter a valid email address."),
    gettext_noop("Please type your current password."),
    gettext_noop("Too many failed login attempts. Try again later."),
    gettext_noop("You must type the same password each time."),
    gettext_noop("You have confirmed %(email)s."),
)

# Django's Croatian lacks these.
PASSWORD_RULES = (
    gettext_noop("The password is too similar to the %(verbose_name)s."),
    gettext_noop("This password is too common."),
    gettext_noop("This password is entirely numeric."),
    gettext_noop("Your password can’t be too similar to your other personal information."),
    gettext_noop("Your password can’t be a commonly used password."),
    gettext_noop("Your password can’t be entirely numeric."),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
)
ADMIN = (
    gettext_noop("Authentication and Authorization"),
    gettext_noop("Hide counts"),
    gettext_noop("Select %s to view"),
    gettext_noop("Show counts"),
    gettext_noop("Start typing to filter…"),
    gettext_noop("The {name} “{obj}” was added successfully."),
    gettext_noop("The {name} “{obj}” was changed successfully."),
    gettext_noop("The %(name)s “%(obj)s” was deleted successfully."),
    gettext_noop("Yes, I’m sure"),
)
