// Stands in for the part of Boost that an archive's checkers and validators use: cpp_int, rational,
// and cpp_dec_float, which is exact here. A Boost that is installed is found first.
#ifndef BOJ_BOOST_STAND_IN
#define BOJ_BOOST_STAND_IN

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

// Gives a class that has `compare` its six comparisons.
#define BOJ_COMPARISONS(T)                                                        \
    friend bool operator==(const T& a, const T& b) { return a.compare(b) == 0; } \
    friend bool operator!=(const T& a, const T& b) { return a.compare(b) != 0; } \
    friend bool operator<(const T& a, const T& b) { return a.compare(b) < 0; }   \
    friend bool operator>(const T& a, const T& b) { return a.compare(b) > 0; }   \
    friend bool operator<=(const T& a, const T& b) { return a.compare(b) <= 0; } \
    friend bool operator>=(const T& a, const T& b) { return a.compare(b) >= 0; }

namespace boost {
namespace multiprecision {

class cpp_int {
    template <class T>
    using if_integer = typename std::enable_if<std::is_integral<T>::value, int>::type;

public:
    cpp_int() {}

    template <class T, if_integer<T> = 0>
    cpp_int(T value) : negative(value < T(0)) {
        typename std::common_type<T, std::int64_t>::type rest = value;
        for (; rest != 0; rest /= BASE) {
            std::int64_t limb = rest % BASE;
            limbs.push_back(limb < 0 ? -limb : limb);
        }
    }

    explicit cpp_int(const std::string& text) {
        bool has_minus = !text.empty() && text[0] == '-';
        for (char digit : text.substr(has_minus)) {
            if (digit < '0' || digit > '9') throw std::runtime_error("not an integer: " + text);
            multiply_add(10, digit - '0');
        }
        if (has_minus) *this = -*this;
    }

    std::string str() const {
        std::string reversed;
        for (cpp_int rest = *this; rest;) {
            std::uint32_t digits = rest.divide_small(1000000000);
            for (int i = 0; i < 9 && (rest || digits); i++, digits /= 10) reversed += '0' + digits % 10;
        }
        if (negative) reversed += '-';
        return reversed.empty() ? "0" : std::string(reversed.rbegin(), reversed.rend());
    }

    template <class T> T convert_to() const { return static_cast<T>(*this); }
    explicit operator std::string() const { return str(); }
    explicit operator bool() const { return !limbs.empty(); }

    template <class T, typename std::enable_if<std::is_arithmetic<T>::value, int>::type = 0>
    explicit operator T() const {
        // Unsigned sums wrap, and the most negative integer needs that.
        typename std::conditional<std::is_integral<T>::value, std::uint64_t, T>::type sum = 0;
        for (std::size_t i = limbs.size(); i--;) sum = sum * BASE + limbs[i];
        return static_cast<T>(negative ? -sum : sum);
    }

    int compare(const cpp_int& other) const {
        if (negative != other.negative) return negative ? -1 : 1;
        return negative ? other.compare_size(*this) : compare_size(other);
    }
    BOJ_COMPARISONS(cpp_int)

    friend cpp_int operator-(cpp_int a) { return a.with_sign(!a.negative); }
    friend cpp_int abs(cpp_int a) { return a.with_sign(false); }

    friend cpp_int operator+(const cpp_int& a, const cpp_int& b) {
        if (a.compare_size(b) < 0) return b + a;
        cpp_int sum = a;
        sum.limbs.push_back(0);
        std::int64_t carry = 0, sign = a.negative == b.negative ? 1 : -1;
        for (std::size_t i = 0; i < sum.limbs.size(); i++) {
            carry += sum.limbs[i] + sign * b.limb(i);
            sum.limbs[i] = static_cast<std::uint32_t>(carry);
            carry = (carry - sum.limbs[i]) / BASE;
        }
        return sum.with_sign(a.negative);
    }
    friend cpp_int operator-(const cpp_int& a, const cpp_int& b) { return a + -b; }

    friend cpp_int operator*(const cpp_int& a, const cpp_int& b) {
        cpp_int product;
        product.limbs.resize(a.limbs.size() + b.limbs.size());
        for (std::size_t i = 0; i < a.limbs.size(); i++) {
            std::uint64_t carry = 0;
            for (std::size_t j = 0; j <= b.limbs.size(); j++, carry /= BASE) {
                carry += std::uint64_t(a.limbs[i]) * b.limb(j) + product.limbs[i + j];
                product.limbs[i + j] = static_cast<std::uint32_t>(carry);
            }
        }
        return product.with_sign(a.negative != b.negative);
    }

    // As for built-in integers, the quotient is rounded toward zero.
    friend cpp_int operator/(cpp_int a, const cpp_int& b) { return a.divide(b); }
    friend cpp_int operator%(cpp_int a, const cpp_int& b) { return a.divide(b), a; }

    friend cpp_int operator<<(cpp_int a, std::size_t bits) {
        a.multiply_add(1u << bits % 32, 0);
        if (a) a.limbs.insert(a.limbs.begin(), bits / 32, 0);
        return a;
    }
    friend cpp_int operator>>(cpp_int a, std::size_t bits) {
        if (a.negative) return -((-a - 1) >> bits) - 1;
        a.limbs.erase(a.limbs.begin(), a.limbs.begin() + std::min(bits / 32, a.limbs.size()));
        a.divide_small(1u << bits % 32);
        return a;
    }
    friend cpp_int operator&(cpp_int a, const cpp_int& b) {
        if (a.negative || b.negative) throw std::range_error("`&` of a negative number needs Boost");
        for (std::size_t i = 0; i < a.limbs.size(); i++) a.limbs[i] &= b.limb(i);
        return a.with_sign(false);
    }

    cpp_int& operator+=(const cpp_int& other) { return *this = *this + other; }
    cpp_int& operator-=(const cpp_int& other) { return *this = *this - other; }
    cpp_int& operator*=(const cpp_int& other) { return *this = *this * other; }
    cpp_int& operator/=(const cpp_int& other) { return *this = *this / other; }
    cpp_int& operator%=(const cpp_int& other) { return *this = *this % other; }
    cpp_int& operator<<=(std::size_t bits) { return *this = *this << bits; }
    cpp_int& operator>>=(std::size_t bits) { return *this = *this >> bits; }
    cpp_int& operator++() { return *this += 1; }
    cpp_int& operator--() { return *this -= 1; }

    friend std::ostream& operator<<(std::ostream& out, const cpp_int& a) { return out << a.str(); }

private:
    static constexpr std::int64_t BASE = std::int64_t(1) << 32;
    // Lowest first, and the last is not 0. Zero is not negative.
    std::vector<std::uint32_t> limbs;
    bool negative = false;

    std::uint32_t limb(std::size_t i) const { return i < limbs.size() ? limbs[i] : 0; }

    cpp_int& with_sign(bool is_negative) {
        while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
        negative = is_negative && !limbs.empty();
        return *this;
    }

    int compare_size(const cpp_int& other) const {
        for (std::size_t i = std::max(limbs.size(), other.limbs.size()); i--;) {
            if (limb(i) != other.limb(i)) return limb(i) < other.limb(i) ? -1 : 1;
        }
        return 0;
    }

    void multiply_add(std::uint32_t factor, std::uint64_t carry) {
        limbs.push_back(0);
        for (std::uint32_t& limb : limbs) {
            carry += std::uint64_t(limb) * factor;
            limb = static_cast<std::uint32_t>(carry);
            carry /= BASE;
        }
        with_sign(negative);
    }

    // Leaves the quotient, and returns the remainder.
    std::uint32_t divide_small(std::uint32_t divisor) {
        std::uint64_t rest = 0;
        for (std::size_t i = limbs.size(); i--; rest %= divisor) {
            rest = rest * BASE + limbs[i];
            limbs[i] = static_cast<std::uint32_t>(rest / divisor);
        }
        with_sign(negative);
        return static_cast<std::uint32_t>(rest);
    }

    // Leaves the remainder, and returns the quotient.
    cpp_int divide(const cpp_int& by) {
        if (!by) throw std::overflow_error("division by zero");
        bool was_negative = negative;
        cpp_int quotient = abs(*this), rest;
        if (by.limbs.size() == 1) {
            rest = quotient.divide_small(by.limbs[0]);
        } else if (compare_size(by) < 0) {
            std::swap(quotient, rest);
        } else {
            // With the divisor's top bit set, a guess from the top limbs is at most 2 too large.
            std::size_t shift = 0, size = by.limbs.size();
            while ((by.limbs.back() << shift) < 0x80000000u) shift++;
            cpp_int divisor = abs(by) << shift;
            quotient <<= shift;
            std::size_t steps = quotient.limbs.size() - size + 1;
            rest.limbs.assign(quotient.limbs.begin() + steps, quotient.limbs.end());
            quotient.limbs.resize(steps);
            while (steps--) {
                rest = (rest << 32) + quotient.limbs[steps];
                std::uint64_t top = std::uint64_t(rest.limb(size)) * BASE + rest.limb(size - 1);
                std::uint64_t guess = std::min<std::uint64_t>(top / divisor.limbs.back(), BASE - 1);
                for (rest -= divisor * guess; rest.negative; guess--) rest += divisor;
                quotient.limbs[steps] = static_cast<std::uint32_t>(guess);
            }
            rest >>= shift;
        }
        quotient.with_sign(was_negative != by.negative);
        *this = rest.with_sign(was_negative);
        return quotient;
    }
};

}  // namespace multiprecision

template <class Integer>
class rational {
public:
    rational() : top(0), bottom(1) {}

    template <class T, typename std::enable_if<std::is_convertible<T, Integer>::value, int>::type = 0>
    rational(const T& whole) : top(whole), bottom(1) {}

    rational(const Integer& numerator, const Integer& denominator) {
        if (denominator == 0) throw std::domain_error("a zero denominator");
        Integer common = numerator, other = denominator;
        while (other != 0) std::swap(common %= other, other);
        if ((common < 0) != (denominator < 0)) common = -common;
        top = numerator / common;
        bottom = denominator / common;
    }

    // A decimal such as -1.25e3.
    explicit rational(const std::string& text) {
        std::size_t end = std::min(text.find_first_of("eE"), text.size()), used = 0;
        long exponent = end < text.size() ? std::stol(text.substr(end + 1), &used) : 0;
        std::string digits = text.substr(0, end);
        if (digits.size() > 1 && digits[0] == '+' && digits[1] != '-') digits.erase(0, 1);
        std::size_t point = digits.find('.');
        bool is_whole = end == text.size() || end + 1 + used == text.size();
        bool has_digit = digits.find_first_of("0123456789") != std::string::npos;
        if (!is_whole || !has_digit || exponent < -100000 || exponent > 100000) {
            throw std::runtime_error("not a number: " + text);
        }
        if (point != std::string::npos) exponent -= digits.erase(point, 1).size() - point;
        Integer scale("1" + std::string(std::labs(exponent), '0')), value(digits);
        *this = exponent < 0 ? rational(value, scale) : rational(value * scale);
    }

    const Integer& numerator() const { return top; }
    const Integer& denominator() const { return bottom; }

    int compare(const rational& other) const {
        Integer left = top * other.bottom, right = other.top * bottom;
        return (left > right) - (left < right);
    }
    BOJ_COMPARISONS(rational)

    friend bool isfinite(const rational&) { return true; }
    friend rational operator-(rational a) { return a.top = -a.top, a; }
    friend rational abs(const rational& a) { return a.top < 0 ? -a : a; }
    friend rational operator+(const rational& a, const rational& b) {
        return rational(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom);
    }
    friend rational operator-(const rational& a, const rational& b) { return a + -b; }
    friend rational operator*(const rational& a, const rational& b) {
        return rational(a.top * b.top, a.bottom * b.bottom);
    }
    friend rational operator/(const rational& a, const rational& b) {
        return rational(a.top * b.bottom, a.bottom * b.top);
    }
    rational& operator+=(const rational& other) { return *this = *this + other; }
    rational& operator-=(const rational& other) { return *this = *this - other; }
    rational& operator*=(const rational& other) { return *this = *this * other; }
    rational& operator/=(const rational& other) { return *this = *this / other; }

private:
    // In lowest terms, and `bottom` is positive.
    Integer top, bottom;
};

namespace multiprecision {
template <unsigned Digits> struct cpp_dec_float {};
template <class Backend> using number = rational<cpp_int>;
}  // namespace multiprecision
}  // namespace boost

#undef BOJ_COMPARISONS
#endif
