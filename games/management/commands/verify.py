"""`chinchon verify`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.engine.record_reading import BadRecord, read_json
from games.engine.verifying import verify


class Command(BaseCommand):
    help = "Replays a game's record.json, and checks its commitment, deals, moves and scores."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                data = stream.read(settings.CHINCHON_RECORD_BYTES + 1)
            final = verify(read_json(data, settings.CHINCHON_RECORD_BYTES))
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except BadRecord as fault:
            raise CommandError(str(fault)) from None
        totals = ", ".join(str(player.total) for player in final.players)
        self.stdout.write(f"The record holds: {final.seq} moves, with the totals {totals}.")
