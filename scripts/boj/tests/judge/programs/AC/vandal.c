// It writes over its input and litters its folder. Neither reaches the user's files.
// needs: linux
#include <stdio.h>

int main(void) {
    if (fopen("litter", "r")) return 1;
    fputs("litter", fopen("litter", "w"));
    fputs("spoiled", fopen("/proc/self/fd/0", "w"));
    puts("3");
}
