//! Atomic writes, locks, fingerprints and text decoding for the boj tool.

mod fingerprint;
mod lock;
mod text;
mod write;

pub use fingerprint::Fingerprint;
pub use lock::Lock;
pub use text::{decode_text, printable, read_source};
pub use write::{create_new, write_atomic};
