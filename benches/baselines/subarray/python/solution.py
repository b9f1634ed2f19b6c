import sys

for line in sys.stdin.read().splitlines()[1::2]:
    best, ending_here = -(10**9), 0
    for word in line.split():
        ending_here = max(ending_here, 0) + int(word)
        best = max(best, ending_here)
    print(best)
