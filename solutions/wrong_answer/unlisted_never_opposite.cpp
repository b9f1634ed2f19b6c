// Mistake: assumes that a move straight back the other way is useless.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

using Board = vector<vector<int>>;
enum Direction { NONE, UP, DOWN, LEFT, RIGHT };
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

void dfs(const Board &board, int depth, Direction previous) {
    for (const auto &row : board) answer = max(answer, *max_element(row.begin(), row.end()));
    if (depth == 5) return;
    if (previous != DOWN) dfs(move_up(board), depth + 1, UP);
    if (previous != UP) dfs(move_down(board), depth + 1, DOWN);
    if (previous != RIGHT) dfs(move_left(board), depth + 1, LEFT);
    if (previous != LEFT) dfs(move_right(board), depth + 1, RIGHT);
}

int main() {
    cin >> n;
    Board board(n, vector<int>(n));
    for (auto &row : board)
        for (int &cell : row) cin >> cell;
    dfs(board, 0, NONE);
    cout << answer << '\n';
}
