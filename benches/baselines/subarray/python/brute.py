import sys

for line in sys.stdin.read().splitlines()[1::2]:
    values = [int(word) for word in line.split()]
    print(max(sum(values[start:end]) for end in range(1, len(values) + 1) for start in range(end)))
