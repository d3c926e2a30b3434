"""Lists the public names of the code, with their arguments, so that later releases keep them."""

import inspect
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from pathlib import Path

import django
import griffe

PACKAGES = (
    "accounts",
    "broadcast",
    "chinchon_site",
    "competitions",
    "games",
    "lobby",
    "sockets",
    "training",
)


def look_up(path: str) -> object:
    """`module`, or `module:name`, as a program would import it."""
    module, _, names = path.partition(":")
    return reduce(getattr, filter(None, names.split(".")), import_module(module))


def arguments_of(thing: object) -> list[str] | None:
    """Each as its kind, its name, and `=` if it may be left out."""
    if not (inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    return [
        f"{each.kind.name} {each.name}{'=' * (each.default is not each.empty)}"
        for each in parameters
    ]


def _paths_in(holder: griffe.Object | griffe.Alias) -> Iterator[str]:
    yield f"{holder.module.path}:{holder.path[len(holder.module.path) + 1 :]}".rstrip(":")
    for name, member in holder.members.items():
        if isinstance(member, griffe.Object) and not name.startswith(("_", "migrations")):
            yield from _paths_in(member)


def keep_names(file: Path) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
    django.setup()
    names = {}
    for package in filter(lambda name: Path(name).is_dir(), PACKAGES):
        for path in _paths_in(griffe.load(package, search_paths=["."])):
            # An instance's attributes cannot be looked up on its class.
            with suppress(AttributeError):
                names[path] = arguments_of(look_up(path))
    lines = (f"{json.dumps(path)}: {json.dumps(names[path])}" for path in sorted(names))
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    keep_names(Path(sys.argv[1]))
