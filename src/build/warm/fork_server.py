"""Runs a script once for each byte on descriptor 3, each time in a fork of this interpreter."""

import atexit
import builtins
import gc
import os
import sys

START, REPORT = 3, 4
# Importing these has no effect but to take time.
PRELOADED = {
    "array",
    "bisect",
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "functools",
    "heapq",
    "itertools",
    "math",
    "operator",
    "pprint",
    "re",
    "typing",
}


def play(code: "object", path: str) -> int:
    """Does what the interpreter does with a script, without the slow teardown of its own."""
    script = type(sys)("__main__")
    vars(script).update(__file__=path, __cached__=None, __builtins__=builtins)
    sys.modules["__main__"] = script
    try:
        exec(code, vars(script))  # type: ignore[arg-type]  # noqa: S102
    except SystemExit as leaving:
        if leaving.code is not None and not (type(leaving.code) is int and leaving.code == 0):
            return 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # A file that the script left open is flushed when it is freed.
    vars(script).clear()
    gc.collect()
    flush()
    return 0


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not stream.closed:
            stream.flush()


def serve(path: str) -> None:
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    for name in PRELOADED.intersection(code.co_names):
        if not os.path.exists(os.path.join(sys.path[0], name + ".py")):
            __import__(name)
    # The collector would otherwise touch, and so copy, every page in each child.
    if hasattr(gc, "freeze"):
        gc.freeze()
    units_in_kb = 1024 if sys.platform == "darwin" else 1
    __import__("resource")  # wait4 would import it after the first fork.
    while os.read(START, 1):
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.close(START)
                os.close(REPORT)
                status = play(code, path)
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        os.write(REPORT, b"%d %d\n" % (status != 0, usage.ru_maxrss // units_in_kb))


serve(sys.argv[1])
