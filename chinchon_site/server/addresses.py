"""The addresses at which the server listens, and by which it is reached."""

import errno
import socket

import ifaddr
from django.core.management import CommandError

EVERY_INTERFACE = ("0.0.0.0", "::")


def require_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken; choose another with --port.") from error
        reason = (error.strerror or "").split(" (while")[0]
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from error


def host_names(host: str) -> list[str]:
    """What a browser may put in its address bar, the most useful to others first."""
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    own = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    own.sort(key=_unlikeliness)
    name = socket.gethostname().lower()
    return [*own, name, f"{name}.local"]


def _unlikeliness(ip: str) -> tuple[bool, ...]:
    """Home routers mostly give out 192.168, then 10. Containers' bridges take 172."""
    return ip.startswith(("127.", "169.254.")), *(not ip.startswith(x) for x in ("192.168.", "10."))
