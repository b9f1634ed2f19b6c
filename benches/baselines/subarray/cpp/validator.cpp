#include <iostream>
int main() {
    int lists = 0;
    for (int length; std::cin >> length; lists++) {
        if (length < 1 || length > 100) return 1;
        for (int value = 0; length > 0; length--)
            if (!(std::cin >> value) || value < -1000 || value > 1000) return 1;
    }
    return lists > 0 && std::cin.eof() ? 0 : 1;
}
