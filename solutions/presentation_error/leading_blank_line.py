# Mistake: prints a blank line before the right answer.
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


def dfs(board: Board, depth: int) -> int:
    if depth == 5:
        return max(max(row) for row in board)
    return max(dfs(move(board, direction), depth + 1) for direction in "UDLR")


n = int(input())
start = [list(map(int, input().split())) for _ in range(n)]
print()
print(dfs(start, 0))
