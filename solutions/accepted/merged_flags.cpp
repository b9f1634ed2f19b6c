// Walks each tile towards the wall, and flags the cells that have merged in this move.
#include <algorithm>
#include <iostream>
using namespace std;

struct Board {
    int cell[20][20];
};

const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COLUMN_STEP[4] = {0, 0, -1, 1};
int n, answer;

bool inside(int r, int c) { return 0 <= r && r < n && 0 <= c && c < n; }

Board tilt(Board board, int dr, int dc) {
    bool merged[20][20] = {};
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            int r = dr > 0 ? n - 1 - i : i;
            int c = dc > 0 ? n - 1 - j : j;
            int tile = board.cell[r][c];
            if (tile == 0) continue;
            board.cell[r][c] = 0;
            while (inside(r + dr, c + dc) && board.cell[r + dr][c + dc] == 0) {
                r += dr;
                c += dc;
            }
            if (inside(r + dr, c + dc) && board.cell[r + dr][c + dc] == tile && !merged[r + dr][c + dc]) {
                board.cell[r + dr][c + dc] *= 2;
                merged[r + dr][c + dc] = true;
            } else {
                board.cell[r][c] = tile;
            }
        }
    }
    return board;
}

void dfs(const Board &board, int depth) {
    if (depth == 5) {
        for (int r = 0; r < n; r++) answer = max(answer, *max_element(board.cell[r], board.cell[r] + n));
        return;
    }
    for (int d = 0; d < 4; d++) dfs(tilt(board, ROW_STEP[d], COLUMN_STEP[d]), depth + 1);
}

int main() {
    Board board = {};
    cin >> n;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) cin >> board.cell[r][c];
    dfs(board, 0);
    cout << answer << '\n';
}
