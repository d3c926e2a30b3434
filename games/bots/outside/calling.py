"""Loading a bot's function, and asking it for a move whatever it then does."""

import importlib
import importlib.util
import json
import sys
import traceback
from concurrent.futures import Future, wait
from contextlib import redirect_stdout
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from threading import Thread
from types import ModuleType

from games.bots.outside.views import LEVELS, Choose
from games.engine.storing import Json


class BotFailed(Exception):
    """Its text names the cause, for the bot's author."""


@cache
def load(name: str) -> Choose:
    """`name` is a level, `file.py:function` or `module:function`."""
    if name in LEVELS:
        return LEVELS[name]
    source, _, function = name.rpartition(":")
    if not (source and function):
        raise BotFailed(
            f"{name!r} is no level ({', '.join(LEVELS)}). "
            "Name a bot as file.py:function or module:function."
        )
    if source.lower().endswith(".py") and not Path(source).expanduser().is_file():
        raise BotFailed(f"There is no file {source}.")
    try:
        with redirect_stdout(sys.stderr):
            module = _module_of(source)
    except (Exception, SystemExit) as error:
        raise BotFailed(f"{source} could not be loaded:\n{_trace_of(error)}") from None
    if not callable(getattr(module, function, None)):
        raise BotFailed(f"{source} has no function {function!r}.")
    found: Choose = getattr(module, function)
    return found


def _module_of(source: str) -> ModuleType:
    is_file, path = source.lower().endswith(".py"), Path(source).expanduser().resolve()
    # As when Python runs it, so that it finds the modules beside it.
    sys.path.insert(0, str(path.parent if is_file else Path.cwd()))
    if not is_file:
        return importlib.import_module(source)
    # Its own name may be that of a module which is loaded already.
    loader = SourceFileLoader(f"bot_{len(sys.modules)}", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def ask(name: str, view: Json, seconds: float) -> Json:
    """One of the view's `legal` moves."""
    # The bot gets a copy, and may change it.
    choose, text, answer = load(name), json.dumps(view), Future[object]()

    def think() -> None:
        try:
            answer.set_result(choose(json.loads(text)))
        except BaseException as error:
            answer.set_exception(error)

    # Python cannot stop a thread, so one that hangs is left behind.
    with redirect_stdout(sys.stderr):
        Thread(target=think, daemon=True).start()
        wait([answer], seconds)
    if not answer.done():
        cause = f"gave no answer within {seconds:.3g} seconds."
    elif error := answer.exception():
        cause = f"raised an exception:\n{_trace_of(error)}"
    elif (move := _without_seq(answer.result())) in view["legal"]:
        legal: Json = view["legal"][view["legal"].index(move)]
        return legal
    else:
        cause = f"answered {answer.result()!r}, which is not one of the view's `legal` moves."
    raise BotFailed(f"{name} {cause}\nIts view was:\n{text}")


def _without_seq(move: object) -> Json | None:
    return {key: move[key] for key in move if key != "seq"} if isinstance(move, dict) else None


def _trace_of(error: BaseException) -> str:
    """Without our own frames, and those of importing."""
    trace = traceback.TracebackException.from_exception(error)
    ours = (__file__, importlib.__file__, "<frozen")
    trace.stack[:] = [frame for frame in trace.stack if not frame.filename.startswith(ours)]
    return "".join(trace.format()).rstrip()
