// Each of four processes stays under the limit, and together they do not.
// needs: linux
#include <unistd.h>

volatile char block[30 << 20];

int main(void) {
    fork();
    fork();
    for (int at = 0; at < sizeof block; at += 4096) block[at] = 1;
    sleep(60);
}
