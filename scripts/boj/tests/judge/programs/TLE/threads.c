// Each thread stays under the limit, and together they do not.
// needs: linux
#include <pthread.h>
#include <stdio.h>
#include <time.h>

void *work(void *unused) {
    struct timespec used = {0};
    while (used.tv_nsec < 60000000) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return 0;
}

int main(void) {
    pthread_t threads[4];
    for (int at = 0; at < 4; at++) pthread_create(&threads[at], 0, work, 0);
    for (int at = 0; at < 4; at++) pthread_join(threads[at], 0);
    puts("3");
}
