// Mistake: compares Integer objects with ==, so tiles of 128 and above never merge.
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Scanner;

class Main {
    static int n;
    static int answer;

    static int[] push(int[] row) {
        Queue<Integer> tiles = new ArrayDeque<>();
        for (int tile : row) {
            if (tile != 0) tiles.add(tile);
        }
        int[] pushed = new int[n];
        for (int i = 0; !tiles.isEmpty(); i++) {
            Integer tile = tiles.poll();
            pushed[i] = tile == tiles.peek() ? tile + tiles.poll() : tile;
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
