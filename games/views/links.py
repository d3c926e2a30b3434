"""Showing a link to be passed on: its whole address, and its QR code."""

from dataclasses import dataclass

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from games.models import Table
from games.tables import invitees
from games.views.page_data import shareable


@dataclass(frozen=True)
class Link:
    address: str

    @property
    def qr_code(self) -> SafeString:
        code = segno.make_qr(self.address)
        return mark_safe(code.svg_inline(omitsize=True, light="#fff"))


def hosts_link(request: HttpRequest, table: Table) -> Link | None:
    """For the host of a private table that waits."""
    if table.is_public or not table.is_waiting or table.host_id != request.user.pk:
        return None
    link = invitees.link_of(table)
    return Link(shareable(request, link.link_path)) if link else None
