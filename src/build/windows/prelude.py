"""Runs the script that follows it in a thread, since the main thread has only 2 MB of stack."""

import builtins
import os
import sys
import threading
import types

# Python on Windows refuses 256 MB or more.
MAX_STACK_BYTES = 255 << 20
STREAMS = {"stdin": 0, "stdout": 1, "stderr": 2}

set_stack_size = threading.stack_size
open_file = builtins.open
exits = []  # type: list[BaseException]


def open_stream_or_file(file, *rest, **named):  # type: ignore[no-untyped-def]
    if isinstance(file, str) and file.lstrip("./").startswith("dev/std"):
        return open_file(os.dup(STREAMS[file.rsplit("/", 1)[1]]), *rest, **named)
    return open_file(file, *rest, **named)


def clamp_stack_size(size: int = 0) -> int:
    return set_stack_size(min(size or MAX_STACK_BYTES, MAX_STACK_BYTES))


def run_script(module: types.ModuleType) -> None:
    try:
        with open_file(sys.argv[0], "rb") as source:
            code = compile(source.read(), sys.argv[0], "exec", dont_inherit=True)
        exec(code, module.__dict__)  # noqa: S102
    except SystemExit as request:
        exits.append(request)
    except BaseException as error:  # noqa: BLE001
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        exits.append(SystemExit(1))


def main() -> None:
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    module = types.ModuleType("__main__")
    module.__dict__.update(__file__=sys.argv[0], __builtins__=builtins)
    sys.modules.update(banrye_prelude=sys.modules["__main__"], __main__=module)
    builtins.open = open_stream_or_file
    threading.stack_size = clamp_stack_size
    clamp_stack_size()
    # The frames below the script must not count against its limit.
    sys.setrecursionlimit(sys.getrecursionlimit() + 5)
    thread = threading.Thread(target=run_script, args=(module,), name="MainThread")
    thread.start()
    thread.join()
    if exits:
        raise exits[0]


main()
