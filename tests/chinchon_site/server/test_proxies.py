from ipaddress import ip_network

import pytest

from chinchon_site.server.proxies import behind_proxies


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("127.0.0.1", "203.0.113.7", "203.0.113.7", "https"),
        ("::ffff:127.0.0.1", "2001:db8::1", "2001:db8::1", "https"),
        ("127.0.0.1", "198.51.100.1, 203.0.113.7", "203.0.113.7", "https"),
        ("127.0.0.1", "198.51.100.1, 203.0.113.7, 127.0.0.9", "203.0.113.7", "https"),
        ("127.0.0.1", "127.0.0.9, 203.0.113.7", "203.0.113.7", "https"),
        ("127.0.0.1", "198.51.100.1, nonsense", "127.0.0.1", "https"),
        ("203.0.113.7", "198.51.100.1", "203.0.113.7", "http"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, peer, forwarded, client, scheme):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}
    seen = behind_proxies(scope)
    assert (seen["client"][0], seen["scheme"]) == (client, scheme)
