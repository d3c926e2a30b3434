"""What is stored about people."""

from accounts.models.failures import Failure
from accounts.models.locks import Lock
from accounts.models.mail import OutgoingMail
from accounts.models.presence import Connection, WebProcess
from accounts.models.push import OutgoingNotice, PushSubscription
from accounts.models.relations import Block, EndedRequest, Friendship
from accounts.models.sanctions import KeptSanction, Sanction
from accounts.models.users import AnyUser, User

__all__ = [
    "AnyUser",
    "Block",
    "Connection",
    "EndedRequest",
    "Failure",
    "Friendship",
    "KeptSanction",
    "Lock",
    "OutgoingMail",
    "OutgoingNotice",
    "PushSubscription",
    "Sanction",
    "User",
    "WebProcess",
]
