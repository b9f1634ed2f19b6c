// Mistake: moving right pairs tiles from the left, so 2 2 2 gives 4 2 and not 2 4.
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
        row = push(row);
        rotate(row.begin(), find(row.begin(), row.end(), 0), row.end());
    }
    return board;
}

Board transpose(Board board) {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < r; c++) swap(board[r][c], board[c][r]);
    return board;
}

Board move_up(Board board) { return transpose(move_left(transpose(board))); }

Board move_down(Board board) {
    reverse(board.begin(), board.end());
    board = move_up(board);
    reverse(board.begin(), board.end());
    return board;
}

void dfs(const Board &board, int depth) {
    for (const auto &row : board) answer = max(answer, *max_element(row.begin(), row.end()));
    if (depth == 5) return;
    for (auto tilt : {move_up, move_down, move_left, move_right}) dfs(tilt(board), depth + 1);
}

int main() {
    cin >> n;
    Board board(n, vector<int>(n));
    for (auto &row : board)
        for (int &cell : row) cin >> cell;
    dfs(board, 0);
    cout << answer << '\n';
}
