"""`python -m tests.faults.rigged chinchon|celery …`: the real program, with a trap in it.

A web process kills itself between a move's commit and its broadcast once the file `trap-<pid>` is
in its folder. `SABOTAGE=extension` or `catch-up` switches that safeguard off, to see the test fail.
"""

import asyncio
import os
import signal
import sys
from datetime import timedelta
from pathlib import Path

import django
from celery.__main__ import main as celery

from chinchon_site.cli import main as chinchon


def rig():
    from broadcast import hub
    from games.clocks import stranded
    from games.live.rooms import Rooms

    hand_over, trap = hub._hand_over, Path(f"trap-{os.getpid()}")

    def die_or_hand_over(group, message):
        if message["type"] == "moved" and trap.exists():
            trap.write_text(f"{group} {message['after']}")
            os.kill(os.getpid(), signal.SIGKILL)
        hand_over(group, message)

    hub._hand_over = die_or_hand_over
    if os.environ.get("SABOTAGE") == "extension":
        stranded.give_full_time_again, stranded.LONGEST_RETRY = lambda *_: None, timedelta()
    if os.environ.get("SABOTAGE") == "catch-up":
        Rooms.catch_up = lambda _: asyncio.sleep(0)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "chinchon_site.settings"
    django.setup()
    rig()
    del sys.argv[0]
    sys.exit({"celery": celery, "chinchon": chinchon}[sys.argv[0]]())
