// The board, the right rules, and a search whose parts a fault can replace.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

constexpr int MOVES = 5;
const std::string ALL_DIRECTIONS = "UDLR";

// The cells of one row or column, starting at the wall that they move towards.
using Line = std::vector<int>;

struct Board {
    int size = 0;
    std::vector<int> cells;

    int &at(int row, int column) { return cells[row * size + column]; }
    int at(int row, int column) const { return cells[row * size + column]; }
    int largest() const { return *std::max_element(cells.begin(), cells.end()); }
    int empty_cells() const { return std::count(cells.begin(), cells.end(), 0); }

    int index(char direction, int line, int from_wall) const {
        switch (direction) {
        case 'U': return from_wall * size + line;
        case 'D': return (size - 1 - from_wall) * size + line;
        case 'L': return line * size + from_wall;
        default: return line * size + size - 1 - from_wall;
        }
    }
};

using LineRule = std::function<void(Line &)>;
using Move = std::function<Board(const Board &, char direction)>;
using Solver = std::function<int(const Board &)>;

inline bool has(const std::string &text, const std::string &part) {
    return text.find(part) != std::string::npos;
}

inline bool is_vertical(char direction) { return direction == 'U' || direction == 'D'; }

// Returns the number of tiles.
inline int slide(Line &line) {
    const auto end = std::remove(line.begin(), line.end(), 0);
    std::fill(end, line.end(), 0);
    return end - line.begin();
}

inline bool merge_pair(int &kept, int &absorbed) {
    if (kept == 0 || kept != absorbed) return false;
    kept *= 2;
    absorbed = 0;
    return true;
}

inline void merge_neighbours(Line &line) {
    for (size_t i = 1; i < line.size(); i++) merge_pair(line[i - 1], line[i]);
}

inline void right_rule(Line &line) {
    slide(line);
    merge_neighbours(line);
    slide(line);
}

// Calls change(line, number) on each line, from the top or from the left.
template <class Change> Board change_lines(Board board, char direction, Change change) {
    Line line(board.size);
    for (int number = 0; number < board.size; number++) {
        for (int i = 0; i < board.size; i++) line[i] = board.cells[board.index(direction, number, i)];
        change(line, number);
        for (int i = 0; i < board.size; i++) board.cells[board.index(direction, number, i)] = line[i];
    }
    return board;
}

inline Board right_move(const Board &board, char direction) {
    return change_lines(board, direction, [](Line &line, int) { right_rule(line); });
}

inline Move move_by(LineRule rule) {
    return [rule](const Board &board, char direction) {
        return change_lines(board, direction, [&](Line &line, int) { rule(line); });
    };
}

// As it stands this is a right solution: it scores the boards after the fifth move.
struct Search {
    Move move = right_move;
    Solver score = &Board::largest;
    std::function<bool(const std::string &path)> allows = [](const std::string &) { return true; };
    std::function<bool(const Board &, const Board &)> follows = [](const Board &, const Board &) {
        return true;
    };
    bool scores_every_board = false;
    int moves = MOVES;

    int operator()(const Board &board) const { return best_after(board, ""); }

    int best_after(const Board &board, const std::string &path) const {
        if (static_cast<int>(path.size()) == moves) return score(board);
        int best = scores_every_board ? score(board) : 0;
        for (char direction : ALL_DIRECTIONS) {
            if (!allows(path + direction)) continue;
            const Board next = move(board, direction);
            if (follows(board, next)) best = std::max(best, best_after(next, path + direction));
        }
        return best;
    }
};

inline Solver with_move(Move wrong_move, const std::string &directions = ALL_DIRECTIONS) {
    Search search;
    search.move = [=](const Board &board, char direction) {
        return has(directions, {direction}) ? wrong_move(board, direction) : right_move(board, direction);
    };
    return search;
}

inline Solver with_score(Solver score) {
    Search search;
    search.score = score;
    return search;
}

inline Solver skipping_paths(std::function<bool(const std::string &path)> skips) {
    Search search;
    search.scores_every_board = true;
    search.allows = [skips](const std::string &path) { return !skips(path); };
    return search;
}

inline Solver never_playing(std::vector<std::string> runs) {
    return skipping_paths([runs](const std::string &path) {
        return std::any_of(runs.begin(), runs.end(), [&](const auto &run) { return has(path, run); });
    });
}

struct Fault {
    std::string name;
    std::string mistake_id;
    std::string directions;
    Solver solve;
};
