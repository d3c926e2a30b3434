"""The socket of pages that have no other. It shows its user as online, and carries nudges."""

from accounts.presence import SignedOut
from sockets.consumer import SiteConsumer


class InboxConsumer(SiteConsumer):
    async def enter(self, query: dict[str, str]) -> None:
        if not self.user.is_authenticated:
            raise SignedOut
        await self.send_frame({"type": "nudge"})
