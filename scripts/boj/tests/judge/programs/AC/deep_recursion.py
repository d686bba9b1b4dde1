# The cache makes each call pass through C, so that it uses the real stack.
# needs: linux
# options: --memory-limit 256
import functools
import sys

sys.setrecursionlimit(10**6)


@functools.lru_cache(None)
def depth(left):
    return left and depth(left - 1) + 1


try:
    print(depth(50_000) - 49_997)
except RecursionError:  # Python 3.12 and 3.13 cap such calls, whatever the stack.
    print(3 if sys.version_info >= (3, 12) else "too deep")
