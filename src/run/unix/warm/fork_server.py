"""Runs a script once for each job, each time in a fork of this interpreter. mod.rs has the protocol."""

import _ast
import atexit
import builtins
import gc
import os
import sys

START, DONE, JOBS, REPORTS = 3, 4, 5, 6
# Importing these has no effect but to take time. `random` seeds itself again in a fork.
PRELOADED = """argparse array bisect collections copy dataclasses datetime decimal enum fractions functools
    heapq io itertools json math operator os pprint queue random re statistics string sys threading time
    typing""".split()  # noqa: SIM905


def play(code: "object", path: str) -> int:
    """Does what the interpreter does with a script, without the slow teardown of its own."""
    script = type(sys)("__main__")
    vars(script).update(__file__=path, __cached__=None, __builtins__=builtins)
    sys.modules["__main__"] = script
    status = 0
    try:
        exec(code, vars(script))  # type: ignore[arg-type]  # noqa: S102
    except SystemExit as leaving:
        if leaving.code is not None:
            status = leaving.code & 255 if isinstance(leaving.code, int) else 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # A file that the script left open is flushed when it is freed.
    vars(script).clear()
    gc.collect()
    flush()
    return status


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream is not None and not stream.closed:
            stream.flush()


def names_in(node: object) -> "set[str]":
    if isinstance(node, _ast.Name):
        return {node.id}
    if isinstance(node, _ast.AST):
        node = [getattr(node, field, None) for field in node._fields]
    return set().union(*map(names_in, node)) if isinstance(node, list) else set()


def preload(script: "_ast.Module") -> None:
    """Makes the script's first imports for it, up to a statement that could tell the difference.

    One module often loads part of another. A script that uses such a part without importing it
    must fail here as it does in a fresh process.
    """
    imported: set[str] = set()
    for statement in script.body:
        if isinstance(statement, _ast.Import):
            modules = [alias.name for alias in statement.names]
        elif isinstance(statement, _ast.ImportFrom):
            modules = [statement.module or ""]
        elif isinstance(statement, (_ast.Assign, _ast.Expr)) and not names_in(statement) & imported:
            continue
        else:
            return
        for module in modules:
            if module not in PRELOADED:
                return
            __import__(module)
        if modules != ["sys"]:
            imported.update(alias.asname or alias.name for alias in statement.names)


def load_job(start: int) -> int:
    """Sets the arguments and the input, and gives the start of the next job."""
    header = os.pread(JOBS, 64, start).split(b"\n")[0]
    argument_bytes, input_bytes = map(int, header.split())
    start += len(header) + 1
    sys.argv[1:] = map(os.fsdecode, os.pread(JOBS, argument_bytes, start).split(b"\0")[:-1])
    start += argument_bytes
    if os.pwrite(0, os.pread(JOBS, input_bytes, start), 0) != input_bytes:
        os._exit(1)
    os.ftruncate(0, input_bytes)
    os.lseek(0, 0, os.SEEK_SET)
    return start + input_bytes


def run_job(code: "object", path: str) -> None:
    child = os.fork()
    if child == 0:
        status = 1
        try:
            os.closerange(START, REPORTS + 1)
            status = play(code, path)
        finally:
            os._exit(status)
    _, status, usage = os.wait4(child, 0)
    report = (
        os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1,
        usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1),
        int((usage.ru_utime + usage.ru_stime) * 1e6),
        os.lseek(1, 0, os.SEEK_END),
        os.lseek(2, 0, os.SEEK_END),
    )
    os.write(REPORTS, b"%d %d %d %d %d\n" % report)


def serve(path: str) -> None:
    __import__("resource")  # wait4 would import it after the first fork.
    with open(path, "rb") as source:
        text = source.read()
    code = compile(text, path, "exec", dont_inherit=True)
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    # A module of the user's own could stand in for one of the library's.
    if sum(name.endswith(".py") for name in os.listdir(sys.path[0])) == 1:
        preload(compile(text, path, "exec", _ast.PyCF_ONLY_AST))  # type: ignore[arg-type]
    # The collector would otherwise touch, and so copy, every page in each child.
    if hasattr(gc, "freeze"):
        gc.freeze()
    while os.read(START, 1):
        start, end = 0, os.fstat(JOBS).st_size
        while start < end:
            start = load_job(start)
            run_job(code, path)
        os.write(DONE, b"\n")


serve(sys.argv[1])
