//! Generated cases, and a stress tester that shrinks.
