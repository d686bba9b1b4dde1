// A failed assertion ends one attempt, and not the process that makes them all.
#undef assert
#ifdef BOJ_STAND_IN
#define assert(...) boj_ensuref(__LINE__, static_cast<bool>(__VA_ARGS__), "%s", #__VA_ARGS__)
#else
#include_next <assert.h>
#endif
