//! The bundler through its public interface, with the real cargo and rustc.

mod caching;
mod faults;
mod programs;
mod sandbox;
mod slow_differential;
mod text;
