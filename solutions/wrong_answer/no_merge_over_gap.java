// Mistake: an empty cell keeps equal tiles apart, so 2 0 2 moved left gives 2 2.
import java.util.Scanner;

class Main {
    static int n;
    static int answer;

    static int[] push(int[] row) {
        int[] pushed = new int[n];
        int filled = 0;
        int unmerged = 0;
        for (int tile : row) {
            if (tile == 0) {
                unmerged = 0;
            } else if (tile == unmerged) {
                pushed[filled - 1] *= 2;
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
        if (depth == 5) {
            for (int[] row : board) {
                for (int tile : row) answer = Math.max(answer, tile);
            }
            return;
        }
        for (int turns = 0; turns < 4; turns++) {
            int[][] next = new int[n][];
            for (int r = 0; r < n; r++) next[r] = push(board[r]);
            dfs(next, depth + 1);
            board = turn(board);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int[][] board = new int[n][n];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) board[r][c] = in.nextInt();
        }
        dfs(board, 0);
        System.out.println(answer);
    }
}
