// needs: unix
// says: SIGSEGV
int *volatile nowhere;

int main(void) { return *nowhere; }
