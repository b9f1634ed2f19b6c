// Mistakes that a diagnosis is expected to name.
#pragma once

#include <numeric>
#include <set>

#include "game.h"

namespace listed {

inline void merges_twice(Line &line) {
    const int tiles = slide(line);
    for (int top = 0, i = 1; i < tiles; i++)
        if (!merge_pair(line[top], line[i])) top = i;
    slide(line);
}

inline void cascades(Line &line) {
    Line stack;
    for (int tile : line) {
        if (tile == 0) continue;
        for (; !stack.empty() && stack.back() == tile; stack.pop_back()) tile *= 2;
        stack.push_back(tile);
    }
    stack.resize(line.size());
    line = stack;
}

inline void merges_far_end(Line &line) {
    for (int i = slide(line) - 1; i > 0; i--) merge_pair(line[i], line[i - 1]);
    slide(line);
}

inline void no_merge_over_gap(Line &line) {
    merge_neighbours(line);
    slide(line);
}

inline void merges_over_tile(Line &line) {
    for (size_t i = 0; i < line.size(); i++)
        for (size_t j = i + 1; j < line.size(); j++)
            if (merge_pair(line[i], line[j])) break;
    slide(line);
}

inline void one_merge_per_line(Line &line) {
    const int tiles = slide(line);
    for (int i = 1; i < tiles; i++)
        if (merge_pair(line[i - 1], line[i])) break;
    slide(line);
}

inline void gap_after_merge(Line &line) {
    slide(line);
    merge_neighbours(line);
}

inline Board stays(const Board &board, char) { return board; }

inline Board skips_last_line(const Board &board, char direction) {
    return change_lines(board, direction, [&](Line &line, int number) {
        if (number != board.size - 1) right_rule(line);
    });
}

// Pruned, and soundly, because ten moves are too many to try in full.
inline void search_deeply(const Board &board, int moves_left, int &best) {
    best = std::max(best, board.largest());
    const int total = std::accumulate(board.cells.begin(), board.cells.end(), 0);
    for (char direction : ALL_DIRECTIONS) {
        if (board.largest() << moves_left <= best || total < 2 * best) return;
        const Board next = right_move(board, direction);
        if (next.cells != board.cells) search_deeply(next, moves_left - 1, best);
    }
}

inline Solver with_move_count(int moves) {
    return [moves](const Board &board) {
        int best = 0;
        search_deeply(board, moves, best);
        return best;
    };
}

inline int largest_merge(const Board &board, char direction) {
    int largest = 0;
    change_lines(board, direction, [&](Line &line, int) {
        const int tiles = slide(line);
        for (int i = 1; i < tiles; i++)
            if (merge_pair(line[i - 1], line[i])) largest = std::max(largest, line[i - 1]);
    });
    return largest;
}

inline Search scoring_next_merges() {
    Search search;
    search.moves = MOVES - 1;
    search.score = [](const Board &board) {
        return std::max(largest_merge(board, 'U'), largest_merge(board, 'L'));
    };
    return search;
}

inline int start_max_ignored(const Board &board) {
    Search search = scoring_next_merges();
    search.scores_every_board = true;
    return search(board);
}

inline int last_move_max(const Board &board) {
    return std::max(board.largest(), scoring_next_merges()(board));
}

inline int largest_of_greatest_row(const Board &board) {
    Line greatest;
    change_lines(board, 'L', [&](Line &row, int) { greatest = std::max(greatest, row); });
    return *std::max_element(greatest.begin(), greatest.end());
}

inline int largest_as_int16(const Board &board) {
    int largest = 0;
    for (int tile : board.cells) largest = std::max(largest, tile < 32768 ? tile : tile - 65536);
    return largest;
}

inline int no_restore(Board board, const std::string &order) {
    std::function<void(int)> visit = [&](int depth) {
        if (depth == MOVES) return;
        for (char direction : order) {
            board = right_move(board, direction);
            visit(depth + 1);
        }
    };
    visit(0);
    return board.largest();
}

inline int seen_without_depth(const Board &start, const std::string &order) {
    std::set<std::vector<int>> seen;
    int best = 0;
    std::function<void(const Board &, int)> visit = [&](const Board &board, int depth) {
        if (!seen.insert(board.cells).second) return;
        best = std::max(best, board.largest());
        if (depth == MOVES) return;
        for (char direction : order) visit(right_move(board, direction), depth + 1);
    };
    visit(start, 0);
    return best;
}

inline int size_as_moves(const Board &start, const std::string &order) {
    int best = 0;
    std::function<void(const Board &, int)> visit = [&](const Board &board, int depth) {
        const long long largest = board.largest();
        if (largest << std::max(0, board.size - depth) <= best) return;
        best = std::max(best, board.largest());
        if (depth == MOVES) return;
        for (char direction : order) visit(right_move(board, direction), depth + 1);
    };
    visit(start, 0);
    return best;
}

inline std::vector<Fault> faults() {
    std::vector<Fault> all;
    using Variants = std::vector<std::string>;
    const auto add = [&](const std::string &id, Solver solve, const std::string &suffix = "") {
        all.push_back({id + suffix, id, ALL_DIRECTIONS, solve});
    };
    const auto add_move = [&](const std::string &id, Move move, const Variants &direction_sets) {
        for (const std::string &directions : direction_sets) {
            const std::string suffix = directions == ALL_DIRECTIONS ? "" : "-" + directions;
            all.push_back({id + suffix, id, directions, with_move(move, directions)});
        }
    };
    const auto add_ordered = [&](const std::string &id, auto solve, const Variants &orders) {
        for (const std::string &order : orders)
            add(id, [=](const Board &board) { return solve(board, order); },
                order == ALL_DIRECTIONS ? "" : "-order-" + order);
    };

    add_move("merges-twice", move_by(merges_twice), {"UDLR", "U", "R", "DR", "LR"});
    add_move("cascades", move_by(cascades), {"UDLR", "D", "L", "UD"});
    add_move("merges-far-end", move_by(merges_far_end), {"UDLR", "D", "R", "DR", "UL"});
    add_move("no-merge-over-gap", move_by(no_merge_over_gap), {"UDLR", "U", "L", "UD"});
    add_move("merges-over-tile", move_by(merges_over_tile), {"UDLR", "D", "R", "UL"});
    add_move("one-merge-per-line", move_by(one_merge_per_line), {"UDLR", "U", "R", "LR"});
    add_move("gap-after-merge", move_by(gap_after_merge), {"UDLR", "D", "L", "DR"});
    add_move("direction-missing", stays, {"U", "D", "L", "R", "DR"});
    add_move("line-skipped", skips_last_line, {"UDLR", "U", "D", "UD"});
    for (int moves : {4, 6, 10}) add("move-count", with_move_count(moves), "-" + std::to_string(moves));
    add("start-max-ignored", start_max_ignored);
    add("last-move-max", last_move_max);
    add("max-of-max", with_score(largest_of_greatest_row));
    add("no-repeat", never_playing({"UU", "DD", "LL", "RR"}));
    add_ordered("no-restore", no_restore, {"UDLR", "LRUD", "URDL"});
    add_ordered("seen-without-depth", seen_without_depth, {"UDLR", "LRUD", "URDL"});
    add_ordered("size-as-moves", size_as_moves, {"UDLR", "RDLU"});
    add("int16", with_score(largest_as_int16));
    return all;
}

}  // namespace listed
