// A letter chooses what it does with a number.
#include <cstdio>
#include <vector>

int table[4];
int down(int n) { return n ? down(n - 1) | table[n % 4] : 1; }

int main() {
    char kind;
    int n;
    if (std::scanf(" %c %d", &kind, &n) != 2 || kind == 'x') return 3;
    if (kind == 'o') n = n * n * n;
    if (kind == 'a') n = table[n];
    if (kind == 'v') n = std::vector<int>(4)[n];
    if (kind == 'h') n = (new int[4]())[n];
    if (kind == 's') n = 1 << n;
    if (kind == 'r') n = down(n);
    std::printf("%d", n);
}
