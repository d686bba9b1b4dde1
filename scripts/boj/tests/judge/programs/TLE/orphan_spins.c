// The work is done by an orphan in another session, which ignores polite signals.
// needs: linux
// says: CPU time
#include <signal.h>
#include <unistd.h>

int main(void) {
    if (fork() != 0) return sleep(60);
    setsid();
    signal(SIGTERM, SIG_IGN);
    signal(SIGXCPU, SIG_IGN);
    if (fork() == 0)
        for (;;) {}
}
