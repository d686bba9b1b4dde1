// Prints its input, in as little memory as a program can.
#include <stdio.h>

int main(void) {
    static char block[1 << 16];
    for (size_t length; (length = fread(block, 1, sizeof block, stdin));) fwrite(block, 1, length, stdout);
}
