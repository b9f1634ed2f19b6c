"""Writes the trace of a Python program. record.rs gives the formats."""

import atexit
import marshal
import os
import sys
from _collections import deque  # type: ignore[import-not-found,unused-ignore]
from itertools import islice

DEPTHS = 32
MAX_LEVELS = 4
MAX_NUMBER = 1 << 24
MAX_PACKED_BYTES = 20_000

with open("banrye-request", encoding="utf-8") as request:
    words = request.read().split()
row, wide, flat, per_site, first, last, bytes_left, changes_only, stop_early = map(int, words[:9])
modes, mask, names = words[9], words[10], words[11:]
watched = [(f" {number}:", name) for number, name in enumerate(names) if mask[number] == "1"]

out = open("banrye-trace", "w", encoding="utf-8")  # noqa: SIM115 (it is closed at exit)
count = 0
hits = [0] * (len(modes) * DEPTHS)
last_texts: "dict[str, str]" = {}
list_texts: "dict[tuple[int, bytes], str]" = {}
large_lists: "set[int]" = set()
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
        sign = "-" if value < 0 and level == 0 else ""
        return f"{sign}{abs(value)}," if abs(value) <= MAX_NUMBER else "?,"
    if level >= MAX_LEVELS:
        return "_,"
    if isinstance(value, (list, tuple)):
        return describe_list(value, level, in_list)
    if type(value).__module__ == "__main__":
        members = islice(getattr(value, "__dict__", {}).values(), wide)
        return f"[{''.join(describe(member, level + 1, False) for member in members)}]"
    plain = as_numbers(value)
    return "_," if plain is None else describe(plain, level, in_list)


def describe_list(items: "list[object] | tuple[object, ...]", level: int, in_list: bool) -> str:
    holds_numbers = len(items) > 0 and isinstance(items[0], (int, float, str))
    part = tuple(items[: wide if not holds_numbers else row if in_list else flat])
    key = (level, packed(part, id(items)))
    text = list_texts.get(key)
    if text is None:
        text = f"[{''.join([describe(item, level + 1, True) for item in part])}]"
        if key[1]:
            list_texts[key] = text
    return text


def packed(items: "tuple[object, ...]", owner: int) -> bytes:
    """Equal for equal lists, and far quicker to make than their text. Empty if that is not so."""
    if owner in large_lists:
        return b""
    try:
        result = marshal.dumps(items, 2)  # type: ignore[arg-type,unused-ignore]
    except ValueError:
        return b""
    if len(result) > MAX_PACKED_BYTES:
        large_lists.add(owner)
        return b""
    return result


def as_numbers(value: object) -> object:
    """The number or the list that another type stands for, or None."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if isinstance(value, str):
        spaced = "".join([letter if "0" <= letter <= "9" else " " for letter in value[: 8 * flat]])
        numbers = [int(word[:9]) for word in spaced.split()]
        return numbers[0] if len(numbers) == 1 else numbers
    if isinstance(value, (deque, bytes, bytearray)):
        return list(islice(value, flat))
    if isinstance(value, dict):
        return dictionary_as_list(value)
    if type(value).__module__ in ("numpy", "array") and hasattr(value, "tolist"):
        return value.tolist()
    return None


def dictionary_as_list(cells: "dict[object, object]") -> "list[object]":
    """Its keys are names, indices, or pairs of a row and a column. An empty cell may have no key."""
    key = next(iter(cells), None)
    if isinstance(key, int):
        return [cells.get(index, 0) for index in range(flat)]
    if isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], int):
        return [[cells.get((y, x), 0) for x in range(row)] for y in range(row)]
    return list(islice(cells.values(), wide))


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


def on_exception(*_: object) -> None:
    finish("")


sys.excepthook = on_exception
atexit.register(finish, "end\n")
switch_on()
