# Mistake: always plays the move that looks best now.
Board = list[list[int]]


def push(line: list[int]) -> list[int]:
    tiles = [tile for tile in line if tile]
    for i in range(len(tiles) - 1):
        if tiles[i] == tiles[i + 1]:
            tiles[i] *= 2
            tiles[i + 1] = 0
    tiles = [tile for tile in tiles if tile]
    return tiles + [0] * (len(line) - len(tiles))


def transpose(board: Board) -> Board:
    return [list(column) for column in zip(*board)]


def move(board: Board, direction: str) -> Board:
    if direction == "L":
        return [push(row) for row in board]
    if direction == "R":
        return [push(row[::-1])[::-1] for row in board]
    return transpose(move(transpose(board), "L" if direction == "U" else "R"))


def score(board: Board) -> tuple[int, int]:
    return max(max(row) for row in board), sum(row.count(0) for row in board)


n = int(input())
current = [list(map(int, input().split())) for _ in range(n)]
for _ in range(5):
    current = max((move(current, direction) for direction in "UDLR"), key=score)
print(score(current)[0])
