#include <vector>
#include "testlib.h"
#include <cassert>

static std::set<std::string> names;

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 2000, "N");
    inf.readEoln();
    assert(n % 2 == 0);
    for (int i = 0; i < n; i++) {
        std::string name = inf.readToken("[a-z]{1,8}", format("name_%d", i + 1));
        ensuref(names.insert(name).second, "%s comes twice", name.c_str());
        inf.readSpace(); int from = inf.readInt(1, n); inf.readSpace(); int to = inf.readInt(1, n);
        inf.readEoln();
        ensure(from < to);
    }
    inf.readLine("[a-z]*", "title");
    inf.readEof();
}
