"""Compiles the translations at build time, so that nobody needs gettext to install."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RESOURCES = ("locale", "static", "templates")
# So that the source which an installed site offers can be built and run again.
FOR_BUILDING = ("LICENSE", "README.md", "constraints.txt", "manage.py", "pyproject.toml", "scripts")


class BuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "locale").rglob("*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        # An editable install reads these from the checkout; a wheel has to carry them.
        if self.target_name == "wheel" and version != "editable":
            carried = RESOURCES + FOR_BUILDING
            build_data["force_include"] |= {name: f"chinchon_site/{name}" for name in carried}
