// Faults that have no id: cases and generators must catch them unprepared.
#pragma once

#include <set>

#include "game.h"

namespace unlisted {

// Faults within one line.

inline void move_part(Line &line, int skipped_at_wall, int skipped_at_far_end) {
    Line part(line.begin() + skipped_at_wall, line.end() - skipped_at_far_end);
    right_rule(part);
    std::copy(part.begin(), part.end(), line.begin() + skipped_at_wall);
}

inline void far_cell_stays(Line &line) { move_part(line, 0, 1); }

inline void stops_before_wall(Line &line) { move_part(line, 1, 0); }

inline void far_cell_not_cleared(Line &line) {
    const int stale = line.back();
    right_rule(line);
    line.back() = stale;
}

inline void slides_one_cell(Line &line) {
    for (size_t i = 1; i < line.size(); i++) {
        if (line[i - 1] == 0) std::swap(line[i - 1], line[i]);
        else merge_pair(line[i - 1], line[i]);
    }
}

inline void slides_only_with_merge(Line &line) {
    Line moved = line;
    right_rule(moved);
    if (std::count(moved.begin(), moved.end(), 0) != std::count(line.begin(), line.end(), 0)) line = moved;
}

inline void last_pair_not_merged(Line &line) {
    slide(line);
    for (size_t i = 1; i + 1 < line.size(); i++) merge_pair(line[i - 1], line[i]);
    slide(line);
}

inline void only_aligned_pairs_merge(Line &line) {
    slide(line);
    for (size_t i = 1; i < line.size(); i += 2) merge_pair(line[i - 1], line[i]);
    slide(line);
}

inline void unpaired_last_tile_lost(Line &line) {
    const int tiles = slide(line);
    merge_neighbours(line);
    if (tiles > 1) line[tiles - 1] = 0;
    slide(line);
}

inline void written_back_reversed(Line &line) {
    right_rule(line);
    std::reverse(line.begin(), line.begin() + slide(line));
}

template <class Test> LineRule merging_only_if(Test may_merge) {
    return [may_merge](Line &line) {
        const int tiles = slide(line);
        for (int i = 1; i < tiles; i++)
            if (may_merge(line[i])) merge_pair(line[i - 1], line[i]);
        slide(line);
    };
}

// Faults that pass state between lines or moves.

// locked(position) is the flag that forbids a second merge at that position.
template <class Flags> void move_with_flags(Line &line, Flags locked) {
    const int tiles = slide(line);
    for (int top = 0, i = 1; i < tiles; i++) {
        if (!locked(top) && merge_pair(line[top], line[i])) locked(top) = 1;
        else std::swap(line[++top], line[i]);
    }
}

inline Board flags_kept_between_lines(const Board &board, char direction) {
    std::vector<int> flags(board.size);
    return change_lines(board, direction, [&](Line &line, int) {
        move_with_flags(line, [&](int position) -> int & { return flags[position]; });
    });
}

inline int flags_kept_between_moves(const Board &board, const std::vector<int> &flags, int depth) {
    if (depth == MOVES) return board.largest();
    int best = 0;
    for (char direction : ALL_DIRECTIONS) {
        std::vector<int> kept = flags;
        const Board next = change_lines(board, direction, [&](Line &line, int number) {
            move_with_flags(line, [&](int i) -> int & { return kept[board.index(direction, number, i)]; });
        });
        best = std::max(best, flags_kept_between_moves(next, kept, depth + 1));
    }
    return best;
}

inline Board previous_tile_kept_between_lines(const Board &board, char direction) {
    int previous = 0;
    return change_lines(board, direction, [&](Line &line, int) {
        const int tiles = slide(line);
        for (int i = 0; i < tiles; i++) {
            if (line[i] != previous) {
                previous = line[i];
                continue;
            }
            line[i] *= 2;
            if (i > 0) line[i - 1] = 0;
            previous = 0;
        }
        slide(line);
    });
}

inline Board skips_first_line(const Board &board, char direction) {
    return change_lines(board, direction, [](Line &line, int number) {
        if (number > 0) right_rule(line);
    });
}

inline Board stops_at_empty_line(const Board &board, char direction) {
    bool stopped = false;
    return change_lines(board, direction, [&](Line &line, int) {
        stopped = stopped || slide(line) == 0;
        if (!stopped) right_rule(line);
    });
}

// Faults in turning and copying the board.

// Turns the four-cycles of cells that start in the top left rows x columns.
inline Board turned(Board board, int rows, int columns) {
    const int last = board.size - 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            std::swap(board.at(r, c), board.at(c, last - r));
            std::swap(board.at(r, c), board.at(last - r, last - c));
            std::swap(board.at(r, c), board.at(last - c, r));
        }
    return board;
}

inline Board turn_missing_middle(const Board &board) {
    return turned(board, board.size / 2, board.size / 2);
}

inline Board turn_repeating_middle(const Board &board) {
    return turned(board, (board.size + 1) / 2, (board.size + 1) / 2);
}

inline Solver turning_by(Board (*turn)(const Board &)) {
    return with_move([turn](Board board, char direction) {
        for (size_t i = 0; i < ALL_DIRECTIONS.find(direction); i++) board = turn(board);
        return right_move(board, 'L');
    });
}

using Region = std::function<bool(int row, int column, int size)>;

inline void copy_region(const Board &from, Board &to, const Region &region) {
    for (int row = 0; row < from.size; row++)
        for (int column = 0; column < from.size; column++)
            if (region(row, column, from.size)) to.at(row, column) = from.at(row, column);
}

inline Board only(const Board &board, const Region &region) {
    Board part{board.size, std::vector<int>(board.cells.size())};
    copy_region(board, part, region);
    return part;
}

inline Solver restoring_only(Region region) {
    return [region](Board board) {
        int best = 0;
        std::function<void(int)> visit = [&](int depth) {
            best = std::max(best, board.largest());
            if (depth == MOVES) return;
            const Board saved = board;
            for (char direction : ALL_DIRECTIONS) {
                board = right_move(board, direction);
                visit(depth + 1);
                copy_region(saved, board, region);
            }
        };
        visit(0);
        return best;
    };
}

inline Solver scoring_only(Region region) {
    return with_score([region](const Board &board) { return only(board, region).largest(); });
}

inline Solver with_capacity(int capacity) {
    return [capacity](const Board &board) {
        Board kept{std::min(board.size, capacity), {}};
        for (int row = 0; row < kept.size; row++)
            for (int column = 0; column < kept.size; column++) kept.cells.push_back(board.at(row, column));
        return Search()(kept);
    };
}

inline Board move_in_bytes(const Board &board, char direction) {
    Board next = right_move(board, direction);
    for (int &tile : next.cells) tile %= 256;
    return next;
}

// Faults in the search.

inline bool changes(const Board &before, const Board &after) { return before.cells != after.cells; }

inline bool merges(const Board &before, const Board &after) {
    return before.empty_cells() != after.empty_cells();
}

inline int no_op_drops_branch(const Board &board) {
    Search search;
    search.follows = changes;
    return search(board);
}

inline int no_op_ends_loop(const Board &board, int depth) {
    int best = board.largest();
    if (depth == MOVES) return best;
    for (char direction : {'L', 'R', 'U', 'D'}) {
        const Board next = right_move(board, direction);
        if (!changes(board, next)) break;
        best = std::max(best, no_op_ends_loop(next, depth + 1));
    }
    return best;
}

inline int follows_only_merges(const Board &board) {
    Search search;
    search.follows = merges;
    search.scores_every_board = true;
    return search(board);
}

inline int stops_without_equal_neighbours(const Board &start) {
    Search search;
    search.follows = [merge = move_by(merge_neighbours)](const Board &board, const Board &) {
        return changes(board, merge(board, 'U')) || changes(board, merge(board, 'L'));
    };
    search.scores_every_board = true;
    return search(start);
}

inline int stops_at_2048(const Board &board) { return std::min(Search()(board), 2048); }

// Each level of a breadth-first search passes through thin() before it is expanded.
inline Solver by_levels(std::function<void(std::vector<Board> &)> thin) {
    return [thin](const Board &start) {
        std::vector<Board> level{start};
        int best = start.largest();
        for (int depth = 0; depth < MOVES; depth++) {
            thin(level);
            std::vector<Board> next;
            for (const Board &board : level)
                for (char direction : ALL_DIRECTIONS) {
                    next.push_back(right_move(board, direction));
                    best = std::max(best, next.back().largest());
                }
            level = std::move(next);
        }
        return best;
    };
}

inline Solver beam(size_t width) {
    return by_levels([width](std::vector<Board> &level) {
        std::stable_sort(level.begin(), level.end(), [](const Board &a, const Board &b) {
            return std::pair(a.largest(), a.empty_cells()) > std::pair(b.largest(), b.empty_cells());
        });
        level.resize(std::min(width, level.size()));
    });
}

inline void keep_leaders(std::vector<Board> &level) {
    int lead = 0;
    for (const Board &board : level) lead = std::max(lead, board.largest());
    const auto trails = [lead](const Board &board) { return board.largest() < lead; };
    level.erase(std::remove_if(level.begin(), level.end(), trails), level.end());
}

inline void keep_one_per_empty_pattern(std::vector<Board> &level) {
    std::set<std::vector<bool>> seen;
    std::vector<Board> kept;
    for (const Board &board : level)
        if (seen.emplace(board.cells.begin(), board.cells.end()).second) kept.push_back(board);
    level = kept;
}

inline int bound_of_one_doubling(const Board &start) {
    int best = 0;
    std::function<void(const Board &, int)> visit = [&](const Board &board, int moves_left) {
        best = std::max(best, board.largest());
        if (moves_left == 0 || 2 * board.largest() <= best) return;
        for (char direction : ALL_DIRECTIONS) visit(right_move(board, direction), moves_left - 1);
    };
    visit(start, MOVES);
    return best;
}

inline std::vector<Fault> faults() {
    std::vector<Fault> all;
    const auto add = [&](const std::string &name, Solver solve) {
        all.push_back({name, "-", ALL_DIRECTIONS, solve});
    };
    const auto add_move = [&](const std::string &name, Move move, const std::string &directions) {
        const std::string suffix = directions == ALL_DIRECTIONS ? "" : "-" + directions;
        all.push_back({name + suffix, "-", directions, with_move(move, directions)});
    };

    add_move("far-cell-stays", move_by(far_cell_stays), "U");
    add_move("stops-before-wall", move_by(stops_before_wall), "L");
    add_move("far-cell-not-cleared", move_by(far_cell_not_cleared), "D");
    add_move("slides-one-cell", move_by(slides_one_cell), "UDLR");
    add_move("slides-only-with-merge", move_by(slides_only_with_merge), "UDLR");
    add_move("last-pair-not-merged", move_by(last_pair_not_merged), "R");
    add_move("only-aligned-pairs-merge", move_by(only_aligned_pairs_merge), "UDLR");
    add_move("unpaired-last-tile-lost", move_by(unpaired_last_tile_lost), "UDLR");
    add_move("written-back-reversed", move_by(written_back_reversed), "D");
    add_move("1024-never-merges", move_by(merging_only_if([](int tile) { return tile != 1024; })), "UDLR");
    // Java compares boxed integers by identity, which holds only up to 127.
    add_move("boxed-comparison", move_by(merging_only_if([](int tile) { return tile < 128; })), "LR");
    add_move("flags-kept-between-lines", flags_kept_between_lines, "U");
    add_move("previous-tile-kept-between-lines", previous_tile_kept_between_lines, "D");
    add_move("first-line-skipped", skips_first_line, "D");
    add_move("stops-at-empty-line", stops_at_empty_line, "UDLR");
    add_move("byte-cells", move_in_bytes, "UDLR");
    add("flags-kept-between-moves", [](const Board &board) {
        return flags_kept_between_moves(board, std::vector<int>(board.cells.size()), 0);
    });

    add("turn-misses-middle", turning_by(turn_missing_middle));
    add("turn-repeats-middle", turning_by(turn_repeating_middle));
    add("ten-rows-restored", restoring_only([](int row, int, int) { return row < 10; }));
    add("array-of-19", with_capacity(19));
    add("array-of-16", with_capacity(16));
    add("max-misses-last-column", scoring_only([](int, int column, int size) { return column < size - 1; }));
    add("max-misses-first-row", scoring_only([](int row, int, int) { return row > 0; }));
    add("max-of-border", scoring_only([](int row, int column, int size) {
        return std::min(row, column) == 0 || std::max(row, column) == size - 1;
    }));
    add("size-one-prints-zero", [](const Board &board) { return board.size == 1 ? 0 : Search()(board); });
    add("size-two-never-moves", [](const Board &board) {
        return board.size <= 2 ? board.largest() : Search()(board);
    });

    add("never-opposite", never_playing({"UD", "DU", "LR", "RL"}));
    add("axes-alternate", never_playing({"UU", "UD", "DU", "DD", "LL", "LR", "RL", "RR"}));
    add("each-direction-at-most-twice", skipping_paths([](const auto &path) {
        return std::count(path.begin(), path.end(), path.back()) > 2;
    }));
    add("never-right-then-up", never_playing({"RU"}));
    add("never-left-down-right", never_playing({"LDR"}));
    add("first-move-up-or-left", skipping_paths([](const auto &path) { return path == "D" || path == "R"; }));
    add("fifth-move-vertical", skipping_paths([](const auto &path) {
        return path.size() == MOVES && !is_vertical(path.back());
    }));
    add("moves-in-sorted-order", never_playing({"DU", "LU", "LD", "RU", "RD", "RL"}));
    add("no-op-drops-branch", no_op_drops_branch);
    add("no-op-ends-loop", [](const Board &board) { return no_op_ends_loop(board, 0); });
    add("follows-only-merges", follows_only_merges);
    add("stops-without-equal-neighbours", stops_without_equal_neighbours);
    add("stops-at-2048", stops_at_2048);
    add("greedy", beam(1));
    add("beam-of-16", beam(16));
    add("keeps-only-leaders", by_levels(keep_leaders));
    add("seen-by-empty-cells", by_levels(keep_one_per_empty_pattern));
    add("bound-of-one-doubling", bound_of_one_doubling);
    return all;
}

}  // namespace unlisted
