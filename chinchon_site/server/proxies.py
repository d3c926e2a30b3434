"""The client's own address and scheme, when a proxy of ours stands in between."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings


def behind_proxies(scope: dict[str, Any]) -> dict[str, Any]:
    if not (scope.get("client") and _is_ours(client := _address(scope["client"][0]))):
        return scope
    # Each proxy appends its client's address. Those left of the last untrusted one may be forged.
    for hop in reversed(_listed(scope, b"x-forwarded-for")):
        if not (_is_ours(client) and _address(hop)):
            break
        client = _address(hop)
    scope = scope | {"client": [str(client), 0]}
    if _listed(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        scope["scheme"] = "wss" if scope["type"] == "websocket" else "https"
    return scope


def _listed(scope: dict[str, Any], header: bytes) -> list[str]:
    lines = (value.decode("latin1") for name, value in scope["headers"] if name == header)
    return [item.strip() for line in lines for item in line.split(",")]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_ours(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.TRUSTED_PROXIES)
