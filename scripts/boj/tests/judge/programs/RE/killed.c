// SIGKILL from anyone but the judge is no time-out.
// needs: unix
// says: SIGKILL
#include <signal.h>

int main(void) { raise(SIGKILL); }
