// Wrong solutions for measuring the judge. They share no code with its catalogue, but they are not
// held out from it: the catalogue also has some of the "unlisted" bugs, as its rarer mistakes.
//
//   faults --list             name, mistake id or "-", and directions, tab-separated
//   faults NAME               answers each board on standard input
//   faults correct            has no fault
//   faults skip-class:UDLRV   skips four given moves followed by a vertical (V) or horizontal (H) one
#include <iostream>

#include "listed.h"
#include "unlisted.h"

namespace {

std::vector<Fault> all_faults() {
    std::vector<Fault> faults = listed::faults();
    for (const Fault &fault : unlisted::faults()) faults.push_back(fault);
    return faults;
}

Solver skipping_class(const std::string &skipped) {
    if (skipped.size() != MOVES || skipped.find_first_not_of(ALL_DIRECTIONS) != MOVES - 1 ||
        !has("VH", {skipped.back()}))
        return nullptr;
    return skipping_paths([skipped](std::string path) {
        path.back() = is_vertical(path.back()) ? 'V' : 'H';
        return path == skipped;
    });
}

Solver solver_named(const std::string &name) {
    const std::string class_prefix = "skip-class:";
    if (name == "correct") return Search();
    if (name.rfind(class_prefix, 0) == 0) return skipping_class(name.substr(class_prefix.size()));
    for (const Fault &fault : all_faults())
        if (fault.name == name) return fault.solve;
    return nullptr;
}

int refuse(const std::string &message) {
    std::cerr << message << '\n';
    return 2;
}

}  // namespace

int main(int argc, char **argv) {
    if (argc != 2) return refuse("usage: faults --list | correct | NAME | skip-class:UDLRV");
    const std::string name = argv[1];
    if (name == "--list") {
        for (const Fault &fault : all_faults())
            std::cout << fault.name << '\t' << fault.mistake_id << '\t' << fault.directions << '\n';
        return 0;
    }
    const Solver solve = solver_named(name);
    if (!solve) return refuse("no such fault: " + name);

    for (Board board; std::cin >> board.size;) {
        if (board.size < 1 || board.size > 20) return refuse("N must be from 1 to 20");
        board.cells.resize(board.size * board.size);
        for (int &cell : board.cells)
            if (!(std::cin >> cell)) return refuse("the board is incomplete");
        std::cout << solve(board) << std::endl;
    }
    return std::cin.eof() ? 0 : refuse("N must be a number");
}
