"""What is stored about people."""

from accounts.models.locks import Lock
from accounts.models.mail import OutgoingMail
from accounts.models.presence import Connection, WebProcess
from accounts.models.push import OutgoingNotice, PushSubscription
from accounts.models.relations import Block, EndedRequest, Friendship
from accounts.models.sanctions import BannedAddress, Sanction
from accounts.models.users import AnyUser, User

__all__ = [
    "AnyUser",
    "BannedAddress",
    "Block",
    "Connection",
    "EndedRequest",
    "Friendship",
    "Lock",
    "OutgoingMail",
    "OutgoingNotice",
    "PushSubscription",
    "Sanction",
    "User",
    "WebProcess",
]
