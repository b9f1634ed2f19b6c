// Mistake: waits for a move that changes the board, for ever if there is none, as when N is 1.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

using Board = vector<vector<int>>;
int n, answer;

vector<int> push(const vector<int> &line) {
    vector<int> tiles, pushed;
    for (int tile : line)
        if (tile != 0) tiles.push_back(tile);
    for (size_t i = 0; i < tiles.size(); i++) {
        pushed.push_back(tiles[i]);
        if (i + 1 < tiles.size() && tiles[i] == tiles[i + 1]) pushed.back() += tiles[++i];
    }
    pushed.resize(n);
    return pushed;
}

Board move_left(Board board) {
    for (auto &row : board) row = push(row);
    return board;
}

Board move_right(Board board) {
    for (auto &row : board) {
        reverse(row.begin(), row.end());
        row = push(row);
        reverse(row.begin(), row.end());
    }
    return board;
}

Board transpose(Board board) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < r; c++) swap(board[r][c], board[c][r]);
    return board;
}

Board move_up(Board board) { return transpose(move_left(transpose(board))); }

Board move_down(Board board) { return transpose(move_right(transpose(board))); }

// A move that changes nothing is replaced by the next direction that does.
Board useful_move(const Board &board, int direction) {
    Board (*const moves[4])(Board) = {move_up, move_down, move_left, move_right};
    Board next = moves[direction](board);
    while (next == board) {
        direction = (direction + 1) % 4;
        next = moves[direction](board);
    }
    return next;
}

void dfs(const Board &board, int depth) {
    for (const auto &row : board) answer = max(answer, *max_element(row.begin(), row.end()));
    if (depth == 5) return;
    for (int direction = 0; direction < 4; direction++) dfs(useful_move(board, direction), depth + 1);
}

int main() {
    cin >> n;
    Board board(n, vector<int>(n));
    for (auto &row : board)
        for (int &cell : row) cin >> cell;
    dfs(board, 0);
    cout << answer << '\n';
}
