// Only the pages that it touches count, even where the system likes huge ones.
static volatile char table[400 << 20];
int puts(const char *);

int main(void) {
    for (unsigned at = 0; at < sizeof table; at += 1 << 20) table[at] = 1;
    puts("3");
}
