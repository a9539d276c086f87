"""A solution to `fire` with a common mistake in it, for trying `gridescape check`."""

import sys


def neighbours(front):
    return {(r + dr, c + dc) for r, c in front for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def escape(rows):
    def cells(symbol):
        return {(r, c) for r, row in enumerate(rows) for c, at in enumerate(row) if at == symbol}

    free, fire, walker = cells("."), cells("*"), cells("@")
    time = 0
    while walker:
        time += 1
        if any(r in (0, len(rows) - 1) or c in (0, len(rows[0]) - 1) for r, c in walker):
            return time
        walker = neighbours(walker) & free
        free -= walker
        fire = neighbours(fire) & free
        free -= fire
    return "IMPOSSIBLE"


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    width, height = int(next(words)), int(next(words))
    print(escape([next(words) for _ in range(height)]))
