// Empties each line into a queue and deals it back from the wall.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

public class Main {
    enum Direction { UP, DOWN, LEFT, RIGHT }

    static int n;

    static int index(Direction direction, int line, int fromWall) {
        switch (direction) {
            case UP: return fromWall * n + line;
            case DOWN: return (n - 1 - fromWall) * n + line;
            case LEFT: return line * n + fromWall;
            default: return line * n + n - 1 - fromWall;
        }
    }

    static int[] move(int[] board, Direction direction) {
        int[] next = new int[n * n];
        Queue<Integer> tiles = new ArrayDeque<>();
        for (int line = 0; line < n; line++) {
            for (int i = 0; i < n; i++) {
                int tile = board[index(direction, line, i)];
                if (tile != 0) tiles.add(tile);
            }
            for (int i = 0; !tiles.isEmpty(); i++) {
                int tile = tiles.poll();
                if (!tiles.isEmpty() && tiles.peek() == tile) tile += tiles.poll();
                next[index(direction, line, i)] = tile;
            }
        }
        return next;
    }

    static int search(int[] board, int movesLeft) {
        int best = 0;
        if (movesLeft == 0) {
            for (int tile : board) best = Math.max(best, tile);
            return best;
        }
        for (Direction direction : Direction.values()) {
            best = Math.max(best, search(move(board, direction), movesLeft - 1));
        }
        return best;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        n = Integer.parseInt(reader.readLine().trim());
        int[] board = new int[n * n];
        for (int row = 0; row < n; row++) {
            StringTokenizer words = new StringTokenizer(reader.readLine());
            for (int column = 0; column < n; column++) {
                board[row * n + column] = Integer.parseInt(words.nextToken());
            }
        }
        System.out.println(search(board, 5));
    }
}
