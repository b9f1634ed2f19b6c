"""The runtime of an instrumented Python program. docs/internals/instrumentation.md gives the protocol."""

from __future__ import annotations

import _thread
import atexit
import io
import marshal
import os
import sys
import time
from _collections import deque  # type: ignore[import-not-found,unused-ignore]
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection
    from types import FrameType, TracebackType

DEPTHS = 32
MAX_LEVELS = 4
LONG_ROW = 400
MAX_INTEGER_BITS = 2000
MAX_PACKED_BYTES = 20_000
TICK_SECONDS = 0.004
SHORT_STACK_FRAMES = 100_000
MAX_DISTANCE = 1 << 62
SCALARS = (int, float, str)

with open("banrye-request", encoding="utf-8") as request_file:
    request = dict(line.partition(" ")[::2] for line in request_file.read().split("\n"))
record = open("banrye-record", "ab")  # noqa: SIM115 (it is closed at exit)


def setting(name: str) -> int:
    return int(request.get(name, "0"))


# Values.

items, rows, columns, set_members, scalars = map(setting, ["items", "rows", "columns", "set_members", "scalars"])
list_texts: dict[tuple[str, int, int, bool, bytes], str] = {}
large_lists: set[int] = set()


def describe(value: object, level: int, room: int, in_list: bool) -> str:
    if type(value) is int:
        return f"{value}," if value.bit_length() <= MAX_INTEGER_BITS else "?,"
    if isinstance(value, str):
        return f'"{value[: 8 * items].encode("utf-8", "replace").hex()}{"~" * (len(value) > 8 * items)},'
    if value is None or type(value) in (bool, float):
        return f"={value},"
    if level >= MAX_LEVELS:
        return "?,"
    if isinstance(value, (list, tuple, deque, bytes, bytearray, range)):
        return describe_list("(" if isinstance(value, tuple) else "[", value, level, room, in_list)
    if isinstance(value, (set, frozenset)):
        return describe_list("{", value, level, room, in_list)
    if isinstance(value, dict):
        return describe_map(value, level, room)
    if type(value).__module__ == "__main__":
        fields = islice(getattr(value, "__dict__", {}).items(), rows)
        return f"@{''.join(f'={name},{describe(field, level + 1, room, False)}' for name, field in fields)}]"
    if type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist"):
        return describe(value.tolist(), level, room, in_list)
    return "?,"


def describe_list(kind: str, members: Collection[object], level: int, room: int, in_list: bool) -> str:
    size = len(members)
    if kind == "{":
        count = set_members
    elif size <= rows or not isinstance(next(iter(members)), SCALARS):
        count = rows
    else:
        count = columns if in_list and size < LONG_ROW else items
    part = tuple(islice(members, min(count, room)))
    key = (kind, level, room, len(part) < size, packed(part, id(members)))
    text = list_texts.get(key)
    if text is None:
        room //= max(len(part), 1)
        text = f"{kind}{''.join([describe(member, level + 1, room, True) for member in part])}{'~' * key[3]}]"
        if key[4]:
            list_texts[key] = text
    return text


def packed(members: tuple[object, ...], owner: int) -> bytes:
    """Equal for equal lists, and far quicker to make than their text. Empty if that is not so."""
    if owner in large_lists:
        return b""
    try:
        result = marshal.dumps(members, 2)  # type: ignore[arg-type,unused-ignore]
    except ValueError:
        return b""
    if len(result) > MAX_PACKED_BYTES:
        large_lists.add(owner)
        return b""
    return result


def describe_map(entries: dict[object, object], level: int, room: int) -> str:
    key, value = next(iter(entries.items()), (0, 0))
    is_index = isinstance(key, int) or isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], int)
    part = list(islice(entries.items(), min(items if is_index and isinstance(value, SCALARS) else rows, room)))
    room //= max(len(part), 1)
    texts = [describe(half, level + 1, room, False) for entry in part for half in entry]
    return f"<{''.join(texts)}{'~' * (len(part) < len(entries))}]"


# Events.

per_site, first_hit, last_hit, bytes_left = map(setting, ["per_site", "first_hit", "last_hit", "bytes"])
changes_only, with_streams, whole_until = map(setting, ["changes_only", "with_streams", "whole_until"])
modes = request.get("sites", "")
watched = [
    (f" {number}:", name)
    for number, (name, flag) in enumerate(zip(request.get("names", "").split(), request.get("variables", "")))
    if flag == "1"
]
counted_hits = 0
hits = [0] * (len(modes) * DEPTHS)
last_texts: dict[str, str] = {}
banrye_on = [False] * len(modes)
absent = object()
deep_frames: dict[FrameType, int] = {}


def switch_on() -> None:
    banrye_on[:] = [mode == "1" or (mode == "2" and counted_hits >= first_hit) for mode in modes]


def finish(how: bytes) -> None:
    if not record.closed:
        record.write(how)
        record.close()
    banrye_on[:] = [False] * len(modes)


def depth_of(frame: FrameType) -> int:
    """Deep in a recursion, counting every frame at every step would take quadratic time."""
    depth = 0
    outer = frame
    while outer.f_back and outer not in deep_frames:
        outer = outer.f_back
        depth += 1
    depth += deep_frames.get(outer, 0)
    if depth > DEPTHS:
        while deep_frames and next(reversed(deep_frames.values())) >= depth:
            deep_frames.popitem()
        deep_frames[frame] = depth
    return depth


def banrye_at(site: int, returned: object = absent) -> None:
    global counted_hits, bytes_left
    if modes[site] == "1":
        counted_hits += 1
        if counted_hits == first_hit:
            switch_on()
    if counted_hits > last_hit or bytes_left < 0:
        finish(b"Cut\n")
        if setting("stops_when_cut"):
            os._exit(0)
        return
    if counted_hits < first_hit:
        return
    frame = sys._getframe(1 if returned is absent else 2)
    depth = depth_of(frame)
    slot = site * DEPTHS + depth % DEPTHS
    hits[slot] += counted_hits >= whole_until
    if hits[slot] > per_site:
        return
    own, shared = frame.f_locals, frame.f_globals
    event = f"{site},{depth}"
    if with_streams:
        if not sys.stdout.closed:
            sys.stdout.flush()
        event += f",{os.lseek(input_copy, 0, os.SEEK_CUR)},{os.lseek(output_copy, 0, os.SEEK_CUR)},{counted_hits}"
    has_changed = False
    for label, name in watched:
        value = returned if name == "return" else own[name] if name in own else shared.get(name, absent)
        if value is not absent:
            text = describe(value, 0, scalars, False)
            event += label
            if last_texts.get(name) != text:
                last_texts[name] = text
                has_changed = True
                event += text
    if has_changed or not changes_only:
        bytes_left -= record.write(f"{event}\n".encode())


def banrye_returned(site: int, value: object) -> object:
    if banrye_on[site]:
        banrye_at(site, value)
    return value


class LineAtATime(io.RawIOBase):
    """Standard input that no buffer reads ahead in, so that its position is what the script has read."""

    def __init__(self) -> None:
        self.file = io.FileIO(0, closefd=False)

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        line = self.file.readline(len(buffer))
        buffer[: len(line)] = line
        return len(line)


def on_exception(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    finish(b"")
    sys.__excepthook__(kind, error, trace)


def start_tracing() -> None:
    sys.excepthook = on_exception
    atexit.register(finish, b"End\n")
    switch_on()


# Samples.

# For each loop: its entries, its iterations, and a function that gives its distance from its end.
banrye_counters: list[int | Callable[[], object]] = [0] * setting("counters")
script = sys.modules["__main__"].__file__ or ""


def reading(counter: int | Callable[[], object]) -> str:
    try:
        value = counter() if callable(counter) else counter
    except Exception:  # noqa: BLE001 (the script's own values may be of any type)
        return "0"
    return str(int(value)) if isinstance(value, (int, float)) and abs(value) < MAX_DISTANCE else "0"


def write_line(_signal: int, frame: FrameType | None) -> None:
    while frame is not None and frame.f_code.co_filename != script:
        frame = frame.f_back
    if frame is not None:
        os.write(record.fileno(), f"Line {frame.f_lineno}\n".encode())


def write_counters(sampled_thread: int | None) -> None:
    """It has its own thread, since the script's main thread may only be waiting for another."""
    while True:
        time.sleep(TICK_SECONDS)
        os.write(record.fileno(), f"\nLoops {' '.join(map(reading, banrye_counters))}\n".encode())
        if sampled_thread is not None:
            write_line(0, sys._current_frames().get(sampled_thread))


def start_sampling() -> None:
    import faulthandler
    import signal

    needs_thread = setting("samples_lines") and not hasattr(signal, "setitimer")
    if banrye_counters or needs_thread:
        _thread.start_new_thread(write_counters, (_thread.get_ident() if needs_thread else None,))
    if needs_thread or not setting("samples_lines"):
        return
    # CPython runs a handler only at calls and jumps, which would show the wrong line.
    # But `faulthandler` can crash on a frame that is being built.
    if sys.implementation.name == "cpython" and not setting("careful"):
        os.write(record.fileno(), f"Script {os.path.basename(script)}\n".encode())
        faulthandler.register(signal.SIGPROF, record, all_threads=False)
    else:
        signal.signal(signal.SIGPROF, write_line)
    signal.setitimer(signal.ITIMER_PROF, TICK_SECONDS, TICK_SECONDS)
    atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)


def bound_recursion(limit: int, set_limit: Callable[[int], None] = sys.setrecursionlimit) -> None:
    """Endless recursion then fails soon, with a traceback."""
    set_limit(min(limit, SHORT_STACK_FRAMES))


if setting("short_stack"):
    # Since Python 3.13, printing a whole traceback takes more time and memory than the recursion did.
    vars(sys).update(setrecursionlimit=bound_recursion, tracebacklimit=1000)
if setting("discards_output"):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
if with_streams:
    # A pipe has no position, and the script may close the usual descriptors.
    output_copy, input_copy = os.open("banrye-output", os.O_WRONLY | os.O_CREAT, 0o600), os.dup(0)
    os.dup2(output_copy, 1)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(LineAtATime()), sys.stdin.encoding, sys.stdin.errors, "\n")
if setting("samples"):
    start_sampling()
if setting("traces"):
    start_tracing()
