// says: got 3\xff\u{1b}
#include <stdio.h>

int main(void) { puts("3\xff\x1b"); }
