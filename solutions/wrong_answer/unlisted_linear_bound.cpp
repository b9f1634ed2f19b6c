// Mistake: prunes as if k more moves could multiply a tile by 2k, where they can by 2 to the k.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

using Board = vector<vector<int>>;
int n, answer;

Board rotate_board(const Board &board) {
    Board rotated = board;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) rotated[c][n - 1 - r] = board[r][c];
    return rotated;
}

Board move_left(Board board) {
    for (auto &row : board) {
        row.erase(remove(row.begin(), row.end(), 0), row.end());
        for (size_t i = 0; i + 1 < row.size(); i++) {
            if (row[i] != row[i + 1]) continue;
            row[i] *= 2;
            row.erase(row.begin() + i + 1);
        }
        row.resize(n);
    }
    return board;
}

void dfs(Board board, int moves_left) {
    int largest = 0;
    for (const auto &row : board) largest = max(largest, *max_element(row.begin(), row.end()));
    answer = max(answer, largest);
    for (int direction = 0; direction < 4; direction++) {
        if (largest * 2 * moves_left < answer) return;
        dfs(move_left(board), moves_left - 1);
        board = rotate_board(board);
    }
}

int main() {
    cin >> n;
    Board board(n, vector<int>(n));
    for (auto &row : board)
        for (int &cell : row) cin >> cell;
    dfs(board, 5);
    cout << answer << '\n';
}
