// Checks each line of big_numbers.py.
#include <boost/multiprecision/cpp_int.hpp>
#include <boost/rational.hpp>
#include <iostream>

using boost::multiprecision::cpp_int;

int main() {
    std::string first, second, expected;
    int bits, lines = 0;
    for (; std::cin >> first >> second >> bits; lines++) {
        cpp_int a(first), b(second), low = abs(a) & cpp_int(~0ULL);
        low = (a < 0 ? (cpp_int(1) << 64) - low : low) % (cpp_int(1) << 64);
        long long wrapped = (long long)low.convert_to<unsigned long long>();
#ifdef BOJ_BOOST_STAND_IN
        boost::rational<cpp_int> decimal(first + ".25e-3");
#else
        boost::rational<cpp_int> decimal(a * 100 + (a < 0 ? -25 : 25), cpp_int(100000));
#endif
        auto share = boost::rational<cpp_int>(b < 0 ? cpp_int(-a) : a, abs(b)) - decimal;
        cpp_int results[] = {a + b, a - b, a * b, a / b, a % b, a << bits, a >> bits, abs(a) & abs(b),
                             int(a < b), wrapped, share.numerator(), share.denominator()};
        for (const cpp_int& result : results) {
            if (!(std::cin >> expected) || result.str() != expected) {
                std::cout << first << " " << second << " " << bits << ": " << result << ", not " << expected;
                return 1;
            }
        }
    }
    std::cout << __cplusplus << " " << lines << " right";
}
