from accounts.models.presence import Connection, WebProcess
from accounts.models.users import AnyUser, User

__all__ = ["AnyUser", "Connection", "User", "WebProcess"]
