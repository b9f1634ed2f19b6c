/* Plays all 1024 sequences, each written as five digits in base four. */
#include <stdio.h>
#include <string.h>

static int n, start[400], board[400];

static void push_line(int *wall, int stride) {
    int filled = 0;
    for (int i = 0; i < n; i++) {
        int tile = wall[i * stride];
        if (tile == 0) continue;
        wall[i * stride] = 0;
        if (wall[filled * stride] == tile) {
            wall[filled++ * stride] *= 2;
        } else {
            if (wall[filled * stride] != 0) filled++;
            wall[filled * stride] = tile;
        }
    }
}

static void push(int direction) {
    for (int line = 0; line < n; line++) {
        switch (direction) {
        case 0: push_line(&board[line], n); break;
        case 1: push_line(&board[(n - 1) * n + line], -n); break;
        case 2: push_line(&board[line * n], 1); break;
        default: push_line(&board[line * n + n - 1], -1);
        }
    }
}

int main(void) {
    int answer = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i < n * n; i++)
        if (scanf("%d", &start[i]) != 1) return 1;
    for (int code = 0; code < 1024; code++) {
        memcpy(board, start, sizeof board);
        for (int move = 0; move < 5; move++) push((code >> (2 * move)) & 3);
        for (int i = 0; i < n * n; i++)
            if (board[i] > answer) answer = board[i];
    }
    printf("%d\n", answer);
    return 0;
}
