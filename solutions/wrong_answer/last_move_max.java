// Mistake: only the starting tiles and the fifth move's merges count.
import java.util.Scanner;

class Main {
    static int n;
    static int answer;

    static int[] push(int[] row, boolean lastMove) {
        int[] pushed = new int[n];
        int filled = 0;
        int unmerged = 0;
        for (int tile : row) {
            if (tile == 0) continue;
            if (tile == unmerged) {
                pushed[filled - 1] *= 2;
                if (lastMove) answer = Math.max(answer, 2 * tile);
                unmerged = 0;
            } else {
                pushed[filled++] = tile;
                unmerged = tile;
            }
        }
        return pushed;
    }

    static int[][] turn(int[][] board) {
        int[][] turned = new int[n][n];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) turned[c][n - 1 - r] = board[r][c];
        }
        return turned;
    }

    static void dfs(int[][] board, int depth) {
        if (depth == 5) return;
        for (int turns = 0; turns < 4; turns++) {
            int[][] next = new int[n][];
            for (int r = 0; r < n; r++) next[r] = push(board[r], depth == 4);
            dfs(next, depth + 1);
            board = turn(board);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] board = new int[n][n];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                board[r][c] = in.nextInt();
                answer = Math.max(answer, board[r][c]);
            }
        }
        dfs(board, 0);
        System.out.println(answer);
    }
}
