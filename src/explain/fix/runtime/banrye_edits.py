"""Runs edited copies of a script on many inputs, all in this process. batch.rs has the protocol."""

import ast
import atexit
import builtins
import io
import os
import signal
import sys
import time
from contextlib import suppress
from itertools import chain, compress, repeat
from operator import length_hint
from types import CodeType
from typing import Any, NamedTuple

FILE_FLAGS = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)


class Input(NamedTuple):
    max_steps: int
    milliseconds: int
    max_output: int
    text: bytes


class Stopped(BaseException):
    """The run has used up its steps or its time."""


class Stage:
    """The files that stand for standard input and output, and the state of the current run."""

    def __init__(self) -> None:
        self.input = os.open("banrye-input", FILE_FLAGS)
        self.output = os.open("banrye-output", FILE_FLAGS)
        self.written = b""
        self.has_failed = False
        self.recursion_limit = sys.getrecursionlimit()

    def stop(self, *_: object) -> bool:
        self.has_failed = True
        raise Stopped

    def play(self, code: CodeType, given: Input) -> bytes:
        self.connect(given.text)
        steps_left = repeat(True, given.max_steps)
        steps = chain(steps_left, iter(self.stop, None))
        script = type(sys)("__main__")
        vars(script).update(
            __file__="main.py",
            __builtins__=builtins,
            banrye_step=steps.__next__,
            banrye_loop=lambda items: compress(items, steps),
        )
        sys.modules["__main__"] = script
        sys.setrecursionlimit(self.recursion_limit)
        self.has_failed = False
        start = time.process_time()
        try:
            set_alarms(given.milliseconds / 1000)
            self.execute(code, vars(script))
            set_alarms(0)
        except BaseException:  # noqa: BLE001
            set_alarms(0)
            self.has_failed = True
        milliseconds = (time.process_time() - start) * 1000
        flush()
        # A file that the script left open is flushed when it is freed.
        vars(script).clear()
        os.lseek(self.output, 0, os.SEEK_SET)
        output = os.read(self.output, given.max_output + 1)
        is_clean = not self.has_failed and len(output) <= given.max_output
        taken = given.max_steps - length_hint(steps_left)
        return b"%d %d %d %d\n%b" % (is_clean, taken, milliseconds, len(output), output)

    def execute(self, code: CodeType, names: "dict[str, Any]") -> None:
        try:
            exec(code, names)  # noqa: S102
        except SystemExit as leaving:
            self.has_failed |= leaving.code not in (None, 0)
        finally:
            threading = sys.modules.get("threading")
            for thread in threading.enumerate() if threading else []:
                if thread.name != "MainThread" and not thread.daemon:
                    thread.join()
            atexit._run_exitfuncs()

    def connect(self, text: bytes) -> None:
        if text is not self.written:
            empty(self.input)
            os.write(self.input, text)
            self.written = text
        os.lseek(self.input, 0, os.SEEK_SET)
        empty(self.output)
        # The last run's streams may close their descriptors when they are freed.
        vars(sys).update(stdin=None, __stdin__=None, stdout=None, __stdout__=None)
        os.dup2(self.input, 0)
        os.dup2(self.output, 1)
        stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout, stderr=io.StringIO())


def empty(file: int) -> None:
    os.lseek(file, 0, os.SEEK_SET)
    os.ftruncate(file, 0)


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        with suppress(Exception):
            if stream is not None:
                stream.flush()


def set_alarms(seconds: float) -> None:
    """For work that takes no steps. The second alarm ends the process, if the first cannot stop the run."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
        signal.setitimer(signal.ITIMER_PROF, seconds * 2)


def import_modules(source: bytes) -> None:
    """So that no run is charged for them."""
    with suppress(Exception):
        for statement in ast.parse(source).body:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                exec(compile(ast.Module([statement], []), "main.py", "exec"), {})  # noqa: S102


def main() -> None:
    request = io.BytesIO(sys.stdin.buffer.read())

    def number() -> int:
        return int(request.readline())

    inputs = [Input(number(), number(), number(), request.read(number())) for _ in range(number())]
    jobs = [(number(), number(), request.read(number())) for _ in range(number())]
    results = os.open("banrye-results", FILE_FLAGS)
    stage = Stage()
    if hasattr(signal, "SIGVTALRM"):
        signal.signal(signal.SIGVTALRM, stage.stop)
    sys.argv[:] = sys.argv[1:]
    import_modules(jobs[0][2])
    compiled, code = b"", compile("", "main.py", "exec")
    for first, end, source in jobs:
        if source != compiled:
            try:
                compiled, code = source, compile(source, "main.py", "exec", dont_inherit=True)
            except (SyntaxError, ValueError):
                code = compile("raise SyntaxError", "main.py", "exec")
        for given in inputs[first:end]:
            result = stage.play(code, given)
            os.write(results, result)
            if result.startswith(b"0"):
                break
    os._exit(0)


main()
