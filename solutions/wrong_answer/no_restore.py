# Mistake: the backup shares its rows with the board, so no move is ever undone.
Board = list[list[int]]


def push(line: list[int]) -> list[int]:
    tiles = [tile for tile in line if tile]
    for i in range(len(tiles) - 1):
        if tiles[i] == tiles[i + 1]:
            tiles[i] *= 2
            tiles[i + 1] = 0
    tiles = [tile for tile in tiles if tile]
    return tiles + [0] * (len(line) - len(tiles))


def move(board: Board, direction: str) -> None:
    step = 1 if direction in "UL" else -1
    for i in range(len(board)):
        if direction in "LR":
            board[i][::step] = push(board[i][::step])
        else:
            rows = board[::step]
            for row, tile in zip(rows, push([row[i] for row in rows])):
                row[i] = tile


def dfs(board: Board, depth: int) -> int:
    if depth == 5:
        return max(max(row) for row in board)
    best = 0
    backup = board[:]
    for direction in "UDLR":
        move(board, direction)
        best = max(best, dfs(board, depth + 1))
        board = backup[:]
    return best


n = int(input())
start = [list(map(int, input().split())) for _ in range(n)]
print(dfs(start, 0))
