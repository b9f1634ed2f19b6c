#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
int main() {
    for (int length; std::cin >> length;) {
        std::vector<int> values(length);
        for (int& value : values) std::cin >> value;
        int best = values[0];
        for (auto start = values.begin(); start < values.end(); ++start)
            for (auto last = start; last < values.end(); ++last) best = std::max(best, std::accumulate(start, last + 1, 0));
        std::cout << best << '\n';
    }
}
