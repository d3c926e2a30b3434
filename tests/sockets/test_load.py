import asyncio

from accounts.models import WebProcess
from sockets import load
from sockets.load import Load


def test_a_lasting_delay_fills_a_process_and_a_hiccup_does_not(settings):
    settings.CHINCHON_FULL_AT_MS, delays, shares = 100, [0, 9, 0, 0, 0.2, 0.2, 0.2, 0.2], []
    measured = Load()
    for delay in delays + [0] * 5:
        measured.note(delay)
        shares.append(measured.share >= WebProcess.FULL)
    assert shares == [False] * 7 + [True] * 3 + [False] * 3


async def test_what_was_served_ends_at_the_first_socket_that_waits(monkeypatch):
    monkeypatch.setattr(load, "PROBE_SECONDS", 0)
    measured = Load()
    with measured.queueing("first"):
        await measured.probe()
        held_at = measured.served_until
        await asyncio.sleep(0.001)
        with measured.queueing("second"):
            await measured.probe()
        assert measured.served_until == held_at
    await measured.probe()
    assert measured.served_until > held_at
