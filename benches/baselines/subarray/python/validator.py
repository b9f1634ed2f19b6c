import sys

lines = sys.stdin.read().splitlines()
assert lines and len(lines) % 2 == 0
for place in range(0, len(lines), 2):
    values = [int(word) for word in lines[place + 1].split()]
    assert 1 <= len(values) == int(lines[place]) <= 100
    assert all(-1000 <= value <= 1000 for value in values)
