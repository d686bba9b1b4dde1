// says: bad_alloc
char *volatile kept;

int main() { kept = new char[1ULL << 60]; }
