"""Hashing a password, which takes a third of a second."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from broadcast.database_threads import release_connection


class PasswordHasher(PBKDF2PasswordHasher):
    """Django's own, holding no database connection while it works."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        release_connection()
        return super().encode(password, salt, iterations)
