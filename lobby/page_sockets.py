"""The sockets of pages that have no other. They carry only nudges."""

from django.contrib.auth.models import AnonymousUser
from django.core.handlers.asgi import ASGIRequest

from accounts.models import AnyUser
from accounts.presence import SignedOut
from sockets.consumer import SiteConsumer


class InboxConsumer(SiteConsumer):
    """Shows its user as online."""

    async def enter(self, query: dict[str, str]) -> None:
        if not self.user.is_authenticated:
            raise SignedOut
        await self.send_frame({"type": "nudge"})


class TopicsConsumer(SiteConsumer):
    """For a visitor, or a banned player who waits for the ban to end. It signs nobody in."""

    async def sign_in(self, request: ASGIRequest) -> AnyUser:
        return AnonymousUser()

    async def enter(self, query: dict[str, str]) -> None:
        await self.send_frame({"type": "nudge"})
