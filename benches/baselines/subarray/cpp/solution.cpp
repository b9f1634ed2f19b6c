#include <algorithm>
#include <iostream>
int main() {
    for (int length; std::cin >> length;) {
        int best = -1000000000, ending_here = 0;
        for (int value; length-- > 0 && std::cin >> value;) {
            ending_here = std::max(ending_here, 0) + value;
            best = std::max(best, ending_here);
        }
        std::cout << best << '\n';
    }
}
