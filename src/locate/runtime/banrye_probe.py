"""Runs a script with its loops counted, and writes samples in the form that samples.rs reads."""

import _thread
import ast
import builtins
import faulthandler
import os
import signal
import sys
import time
from types import FrameType

TICK_SECONDS = 0.004
SHORT_STACK_FRAMES = 100_000
MAX_DISTANCE = 1 << 62
# Each has its line, and the two sides of the comparison that ends it.
LOOPS = [line.split() for line in os.environ["BANRYE_LOOPS"].splitlines()]
LOOP_LINES = [int(loop[0]) for loop in LOOPS]
COUNTERS: "list[object]" = [0] * int(os.environ["BANRYE_COUNTERS"])
SAMPLES = os.open("banrye-samples", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
set_recursion_limit = sys.setrecursionlimit


def statement_at(code: str, loop: ast.stmt) -> ast.stmt:
    statement = ast.parse(code).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, loop)
    return statement


class LoopCounter(ast.NodeTransformer):
    """Counts how often each watched loop is entered and turns, and keeps its distance from its end."""

    def visit(self, node: ast.AST) -> object:
        self.generic_visit(node)
        if not isinstance(node, (ast.For, ast.While)) or node.lineno not in LOOP_LINES:
            return node
        number = LOOP_LINES.index(node.lineno)
        _, left, right = LOOPS[number]
        entries, turns, distance = (f"banrye_counters[{3 * number + at}]" for at in range(3))
        measure = f"try: {distance} = {left} - {right}\nexcept Exception: pass"
        node.body[:0] = [statement_at(f"{turns} += 1", node), statement_at(measure, node)]
        return [statement_at(f"{entries} += 1", node), node]


def bounded(counter: object) -> str:
    if isinstance(counter, (int, float)) and abs(counter) < MAX_DISTANCE:
        return str(int(counter))
    return "0"


def write_counters() -> None:
    """It has its own thread, since the script's main thread may only be waiting for another."""
    while True:
        time.sleep(TICK_SECONDS)
        os.write(SAMPLES, f"\nLoops {' '.join(map(bounded, COUNTERS))}\n".encode())


def write_stack(_signal: int, frame: "FrameType | None") -> None:
    while frame is not None and frame.f_code.co_filename != "banrye-source":
        frame = frame.f_back
    if frame is not None:
        os.write(SAMPLES, f'Stack\nFile "banrye-source", line {frame.f_lineno}\n'.encode())


def start_sampling() -> None:
    if LOOP_LINES:
        _thread.start_new_thread(write_counters, ())
    if os.environ["BANRYE_SAMPLES_LINES"] != "1":
        return
    # CPython runs a handler only at calls and jumps, which would show the wrong line.
    # But `faulthandler` can crash on a frame that is being built.
    if sys.implementation.name == "cpython" and os.environ["BANRYE_CAREFUL"] != "1":
        faulthandler.register(signal.SIGPROF, SAMPLES, all_threads=False)
    else:
        signal.signal(signal.SIGPROF, write_stack)
    signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)


def bound_recursion(limit: int) -> None:
    """Endless recursion then fails soon, with a traceback."""
    set_recursion_limit(min(limit, SHORT_STACK_FRAMES))


def main() -> None:
    del sys.argv[0]
    sys.setrecursionlimit(10_000)
    with open(sys.argv[0], "rb") as file:
        tree = ast.parse(file.read())
    LoopCounter().visit(tree)
    code = compile(tree, "banrye-source", "exec")
    sys.setrecursionlimit(1010)
    script = type(sys)("__main__")
    vars(script).update(__file__=sys.argv[0])
    vars(builtins).update(banrye_counters=COUNTERS)
    sys.modules.update(banrye_probe=sys.modules["__main__"], __main__=script)
    if os.environ["BANRYE_SHORT_STACK"] == "1":
        vars(sys).update(setrecursionlimit=bound_recursion)
    if os.environ["BANRYE_DISCARDS_OUTPUT"] == "1":
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    start_sampling()
    try:
        exec(code, vars(script))  # noqa: S102
    except BaseException:
        signal.setitimer(signal.ITIMER_PROF, 0)
        raise


main()
