//! Bundle, judge and stress-test Baekjoon solutions.
