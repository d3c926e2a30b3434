"""The sockets of pages that have no other. They carry only nudges."""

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

    signs_in = False

    async def enter(self, query: dict[str, str]) -> None:
        await self.send_frame({"type": "nudge"})
