"""For a real site whose test is not about passwords: hashing one takes a third of a second."""

from chinchon_site.settings import *  # noqa: F403
from chinchon_site.settings import PASSWORD_HASHERS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
