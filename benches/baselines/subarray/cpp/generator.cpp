// Prints a list for the seed in its first argument, or as many lists as a second one asks for.
#include <cstdlib>
#include <iostream>
#include <random>
int main(int argc, char** argv) {
    std::mt19937 random(atoi(argv[1]));
    for (int left = argc > 2 ? atoi(argv[2]) : 1; left > 0; left--) {
        int length = random() % 12 + 1;
        std::cout << length << '\n';
        while (length-- > 0) std::cout << int(random() % 19) - 9 << (length ? ' ' : '\n');
    }
}
