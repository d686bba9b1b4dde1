// Four processes share 40 MB, which is under the limit only if it is counted once.
// needs: linux
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

volatile char block[40 << 20];

int main(void) {
    for (int at = 0; at < sizeof block; at += 4096) block[at] = 1;
    for (int child = 0; child < 3; child++)
        if (fork() == 0) return usleep(100000);
    while (wait(0) > 0) {}
    puts("3");
}
