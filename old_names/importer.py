"""Serves the table of moved names to Python's import system."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

from old_names.table import EMPTIED_PACKAGES, MOVED


def _names_that_left() -> dict[str, dict[str, str]]:
    """By the present name of the module that they left."""
    left: dict[str, dict[str, str]] = {}
    for old, new in MOVED.items():
        module, _, name = old.partition(":")
        if name:
            left.setdefault(MOVED.get(module, module), {})[name] = new
    return left


_LEFT = _names_that_left()


class _MovedModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # The very same module, so that it runs once and its classes stay equal to themselves.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _MovedNamesLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        def find_moved(name: str) -> object:
            if name not in _LEFT[self.name]:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(_LEFT[self.name][name])

        vars(module)["__getattr__"] = find_moved
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in EMPTIED_PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        if name in MOVED:
            return ModuleSpec(name, _MovedModuleLoader())
        if name in _LEFT and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _MovedNamesLoader(name, spec.origin)
            return spec
        return None


_finder = _Finder()


def install() -> None:
    """Each package that has lost a name calls this when it is imported."""
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
