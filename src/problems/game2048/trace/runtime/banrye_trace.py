"""Writes the trace of a Python program. record.rs gives the formats."""

import atexit
import os
import sys
from _collections import deque  # type: ignore[import-not-found,unused-ignore]

DEPTHS = 32
MAX_LEVELS = 4
MAX_NUMBER = 1 << 24

with open("banrye-request", encoding="utf-8") as request:
    words = request.read().split()
row, wide, flat, per_site, first, last, bytes_left, changes_only, stop_early = map(int, words[:9])
modes, mask, names = words[9], words[10], words[11:]
watched = [(f" {number}:", name) for number, name in enumerate(names) if mask[number] == "1"]

out = open("banrye-trace", "w", encoding="utf-8")  # noqa: SIM115 (it is closed at exit)
count = 0
hits = [0] * (len(modes) * DEPTHS)
last_texts: "dict[str, str]" = {}
banrye_on = [False] * len(modes)
absent = object()


def switch_on() -> None:
    banrye_on[:] = [mode == "1" or (mode == "2" and count >= first) for mode in modes]


def finish(how: str) -> None:
    if not out.closed:
        out.write(how)
        out.close()
    banrye_on[:] = [False] * len(modes)


def describe(value: object, level: int, in_list: bool) -> str:
    if isinstance(value, int):
        return f"{abs(value)}," if abs(value) <= MAX_NUMBER else "?,"
    if level >= MAX_LEVELS:
        return "_,"
    if isinstance(value, deque):
        value = [item for item, _ in zip(value, range(wide))]
    elif type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist"):
        return describe(value.tolist(), level, in_list)
    if isinstance(value, (list, tuple)):
        holds_numbers = len(value) > row and isinstance(value[0], int)
        items = [
            f"{item}," if type(item) is int and 0 <= item <= MAX_NUMBER else describe(item, level + 1, True)
            for item in value[: wide if not holds_numbers else row if in_list else flat]
        ]
        return f"[{''.join(items)}]"
    if type(value).__module__ == "__main__":
        members = list(getattr(value, "__dict__", {}).values())[:wide]
        return f"[{''.join(describe(member, level + 1, False) for member in members)}]"
    return "_,"


def banrye_at(site: int, returned: object = absent) -> None:
    global count, bytes_left
    if modes[site] == "1":
        count += 1
        if count == first:
            switch_on()
    if count > last or bytes_left < 0:
        finish("cut\n")
        if stop_early:
            os._exit(0)
        return
    if count < first:
        return
    frame = outer = sys._getframe(1 if returned is absent else 2)
    depth = 0
    while outer.f_back:
        outer = outer.f_back
        depth += 1
    slot = site * DEPTHS + depth % DEPTHS
    hits[slot] += 1
    if hits[slot] > per_site:
        return
    own, shared = frame.f_locals, frame.f_globals
    event = f"{site} {depth}"
    has_changed = False
    for label, name in watched:
        value = returned if name == "return" else own[name] if name in own else shared.get(name, absent)
        if value is not absent:
            text = describe(value, 0, False)
            event += label
            if last_texts.get(name) != text:
                last_texts[name] = text
                has_changed = True
                event += text
    if has_changed or not changes_only:
        out.write(event + "\n")
        bytes_left -= len(event)


def banrye_returned(site: int, value: object) -> object:
    if banrye_on[site]:
        banrye_at(site, value)
    return value


atexit.register(finish, "end\n")
switch_on()
