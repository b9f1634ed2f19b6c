"""Prints a list for the seed in its first argument, or as many lists as a second one asks for."""

import random
import sys

random.seed(int(sys.argv[1]))
for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
    length = random.randint(1, 12)
    print(length)
    print(*(random.randint(-9, 9) for _ in range(length)))
