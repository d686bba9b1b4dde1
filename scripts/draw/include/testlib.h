// Stands in for the part of testlib that validators use. It reads nothing itself: each call goes to
// the boj tool, which either reads the value from an input or makes one up.
#ifndef _TESTLIB_H_
#define _TESTLIB_H_

// Validators count on testlib for most of these, and the rest are quicker when precompiled.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#define BOJ_STAND_IN
#define BOJ_LINE int line = __builtin_LINE()
#define BOJ_NAME boj::Text name = "", BOJ_LINE
#define BOJ_NAMES boj::Text name = "", int = 1, BOJ_LINE
#define BOJ_STRING(text) #text
#define BOJ_SYMBOL(prefix, name) BOJ_STRING(prefix) name
#define BOJ_FORMAT(into, form)                      \
    char into[4096];                                \
    va_list arguments;                              \
    va_start(arguments, form);                      \
    vsnprintf(into, sizeof into, form, arguments);  \
    va_end(arguments)

class pattern {
public:
    pattern(std::string source) : source(source) {}
    bool matches(const std::string& word) const;
    std::string src() const { return source; }
    std::string source;
};

namespace boj {

struct Text {
    const char* start;
    std::size_t length;
    Text(const char* text) : start(text), length(std::strlen(text)) {}
    Text(const char* start, std::size_t length) : start(start), length(length) {}
    Text(const std::string& text) : start(text.data()), length(text.size()) {}
    Text(const pattern& text) : Text(text.source) {}
};

// These two mirror `Verb` and `Call` in the kit's host.rs.
enum Verb : std::uint32_t {
    Signed, Unsigned, Real, Token, Line, Letter, Exact, Take, AtEnd, AtLineEnd, End, Passed, Failed, NextTest, Matches
};
struct Call {
    Verb verb;
    std::uint32_t line, column;
    Text name, text;
    std::int64_t low, high;
    double real_low, real_high;
};

struct Stop {};
static bool (*answer)(void*, Call*);
static void* host;

inline Call ask(Call call) {
    if (!answer(host, &call)) throw Stop();
    return call;
}

inline Call ask(Verb verb, int line, Text text = {"", 0}) {
    return ask({verb, std::uint32_t(line), 0, {"", 0}, text, 0, 0, 0, 0});
}

}  // namespace boj

enum TResult { _ok, _wa, _pe, _fail };
const char SPACE = ' ', LF = '\n', CR = '\r', TAB = '\t', EOFC = char(255);

inline void boj_ensuref(int line, bool holds, const char* form, ...) {
    if (holds) return void(boj::ask(boj::Passed, line));
    BOJ_FORMAT(message, form);
    boj::ask(boj::Failed, line, message);
}

[[noreturn]] inline void boj_exit(int status) {
    if (status != 0) boj::ask(boj::Failed, 0);
    throw boj::Stop();
}

[[noreturn]] inline void boj_quitf(int line, TResult result, const char* form, ...) {
    BOJ_FORMAT(message, form);
    boj_ensuref(line, result == _ok, "%s", message);
    boj_exit(0);
}

struct InStream {
    // Tells apart the reads on one line. The tool writes `inf.at(7).` for `inf.`.
    std::uint32_t column;
    bool strict;
    InStream at(std::uint32_t column) const { return {column, true}; }

    boj::Call ask(boj::Verb verb, int line, boj::Text name, boj::Text text, std::int64_t low = 0,
                  std::int64_t high = 0, double real_low = 0, double real_high = 0) const {
        return boj::ask({verb, std::uint32_t(line), column, name, text, low, high, real_low, real_high});
    }
    std::string word(boj::Verb verb, int line, boj::Text name, boj::Text form) const {
        boj::Text text = ask(verb, line, name, form).text;
        return std::string(text.start, text.length);
    }
    template <class Read>
    auto list(int count, const char* gap, Read read) const -> std::vector<decltype(read())> {
        std::vector<decltype(read())> items;
        for (int i = 0; i < count; i++) {
            if (i > 0 && *gap) boj::ask(boj::Exact, 0, gap);
            items.push_back(read());
        }
        return items;
    }

    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, BOJ_NAME) const {
        return ask(boj::Signed, line, name, {"", 0}, low, high).low;
    }
    unsigned long long readUnsignedLong(unsigned long long low = 0, unsigned long long high = ULLONG_MAX, BOJ_NAME) const {
        return ask(boj::Unsigned, line, name, {"", 0}, low, high).low;
    }
    int readInt(int low = INT_MIN, int high = INT_MAX, BOJ_NAME) const { return readLong(low, high, name, line); }
    int readInteger(int low = INT_MIN, int high = INT_MAX, BOJ_NAME) const { return readLong(low, high, name, line); }
    double readStrictDouble(double low, double high, int fewest, int most, BOJ_NAME) const {
        return ask(boj::Real, line, name, "", fewest, most, low, high).real_low;
    }
    double readStrictReal(double low, double high, int fewest, int most, BOJ_NAME) const {
        return readStrictDouble(low, high, fewest, most, name, line);
    }
    double readDouble(double low = -1e300, double high = 1e300, BOJ_NAME) const {
        return readStrictDouble(low, high, 0, INT_MAX, name, line);
    }
    double readReal(double low = -1e300, double high = 1e300, BOJ_NAME) const { return readDouble(low, high, name, line); }
    std::string readToken(boj::Text form = "[^]+", BOJ_NAME) const { return word(boj::Token, line, name, form); }
    std::string readWord(boj::Text form = "[^]+", BOJ_NAME) const { return word(boj::Token, line, name, form); }
    std::string readLine(boj::Text form = "[^]*", BOJ_NAME) const { return word(boj::Line, line, name, form); }
    std::string readString(boj::Text form = "[^]*", BOJ_NAME) const { return word(boj::Line, line, name, form); }

    std::vector<int> readInts(int count, int low = INT_MIN, int high = INT_MAX, BOJ_NAMES) const {
        return list(count, " ", [&] { return readInt(low, high, name, line); });
    }
    std::vector<int> readIntegers(int count, int low, int high, BOJ_NAMES) const { return readInts(count, low, high, name, 1, line); }
    std::vector<long long> readLongs(int count, long long low = LLONG_MIN, long long high = LLONG_MAX, BOJ_NAMES) const {
        return list(count, " ", [&] { return readLong(low, high, name, line); });
    }
    std::vector<unsigned long long> readUnsignedLongs(int count, unsigned long long low, unsigned long long high, BOJ_NAMES) const {
        return list(count, " ", [&] { return readUnsignedLong(low, high, name, line); });
    }
    std::vector<double> readStrictDoubles(int count, double low, double high, int fewest, int most, BOJ_NAMES) const {
        return list(count, " ", [&] { return readStrictDouble(low, high, fewest, most, name, line); });
    }
    std::vector<double> readDoubles(int count, double low, double high, BOJ_NAMES) const {
        return readStrictDoubles(count, low, high, 0, INT_MAX, name, 1, line);
    }
    std::vector<std::string> readTokens(int count, boj::Text form = "[^]+", BOJ_NAMES) const {
        return list(count, " ", [&] { return readToken(form, name, line); });
    }
    std::vector<std::string> readWords(int count, boj::Text form = "[^]+", BOJ_NAMES) const { return readTokens(count, form, name, 1, line); }
    std::vector<std::string> readLines(int count, boj::Text form = "[^]*", BOJ_NAMES) const {
        return list(count, "", [&] { return readLine(form, name, line); });
    }
    std::vector<std::string> readStrings(int count, boj::Text form = "[^]*", BOJ_NAMES) const { return readLines(count, form, name, 1, line); }

    char readChar(BOJ_LINE) const { return word(boj::Letter, line, "", "[^]")[0]; }
    char readChar(char letter) const { return boj::ask(boj::Exact, 0, {&letter, 1}), letter; }
    char readSpace() const { return readChar(' '); }
    void readEoln() const { readChar('\n'); }
    void readEof() const { boj::ask(boj::End, 0); }
    bool eof(BOJ_LINE) const { return ask(boj::AtEnd, line, "", "").low; }
    bool seekEof(BOJ_LINE) const { return eof(line); }
    // As in testlib, it takes the line's end if it is there.
    bool eoln(BOJ_LINE) const { return curChar(line) == '\n' && readChar('\n'); }
    // Only tells the end of a line from the space before one more item.
    char curChar(BOJ_LINE) const { return ask(boj::AtLineEnd, line, "", "").low ? '\n' : ' '; }
    void skipBlanks() const {}

    template <class... Rest> void boj_ensuref(Rest... rest) const { ::boj_ensuref(rest...); }
    template <class... Rest> [[noreturn]] void boj_quitf(Rest... rest) const { ::boj_quitf(rest...); }
    void setTestCase(int) const { boj::ask(boj::NextTest, 0); }
};

static InStream inf;

// Every group of tests gets the same inputs.
static struct {
    std::string testset() const { return ""; }
    std::string group() const { return ""; }
} validator;

inline bool pattern::matches(const std::string& word) const { return inf.ask(boj::Matches, 0, word, source).low; }
inline void registerValidation(int = 0, char** = nullptr) {}
inline void setTestCase(int) { boj::ask(boj::NextTest, 0); }
inline void unsetTestCase() {}
inline void addFeature(const std::string&) {}
inline void feature(const std::string&) {}

inline std::string boj_format(const char* form, ...) {
    BOJ_FORMAT(text, form);
    return text;
}
template <class... Rest> std::string format(const std::string& form, Rest... rest) { return boj_format(form.c_str(), rest...); }

template <class T> std::string vtos(const T& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class T> std::string toString(const T& value) { return vtos(value); }
inline std::string compress(const std::string& text) { return text.substr(0, 64); }
inline std::string englishEnding(int) { return "th"; }
inline std::string trim(const std::string& text) {
    std::size_t first = text.find_first_not_of(" \t\r\n");
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}
inline long long stringToLongLong(const InStream&, const std::string& text) {
    long long value = std::strtoll(text.c_str(), nullptr, 10);
    boj_ensuref(0, std::to_string(value) == text, "%s", text.c_str());
    return value;
}
inline std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (char letter : text) letter == separator ? void(parts.emplace_back()) : parts.back().push_back(letter);
    return parts;
}

#define ensuref(...) boj_ensuref(__LINE__, __VA_ARGS__)
#define ensure(...) boj_ensuref(__LINE__, static_cast<bool>(__VA_ARGS__), "%s", #__VA_ARGS__)
#define ensure_ext ensure
#define quitf(...) boj_quitf(__LINE__, __VA_ARGS__)
#define quit(result, message) boj_quitf(__LINE__, result, "%s", std::string(message).c_str())
#define quitif(condition, ...) ((condition) ? quitf(__VA_ARGS__) : void())
#define exit boj_exit
namespace std { using ::boj_exit; }

// A renamed `main` could not leave out its `return`, so it is called by its symbol.
extern "C" int boj_main(int, char**) __asm__(BOJ_SYMBOL(__USER_LABEL_PREFIX__, "main"));

extern "C"
#ifdef _WIN32
__declspec(dllexport)
#endif
__attribute__((used)) void boj_validate(bool (*answer)(void*, boj::Call*), void* host) {
    boj::answer = answer;
    boj::host = host;
    char name[] = "validator", *arguments[] = {name, nullptr};
    try {
        boj_exit(boj_main(1, arguments));
    } catch (boj::Stop) {
    } catch (...) {
        boj::Call call = {boj::Failed, 0, 0, "", "", 0, 0, 0, 0};
        answer(host, &call);
    }
}

#endif
