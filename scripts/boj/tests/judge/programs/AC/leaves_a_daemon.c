// The daemon leaves the session and keeps stdout and stderr open.
// needs: linux
#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() == 0) {
        setsid();
        if (fork() == 0) sleep(60);
        return 0;
    }
    usleep(20000);
    puts("3");
}
