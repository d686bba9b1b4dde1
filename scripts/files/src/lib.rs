//! Atomic writes, locks, fingerprints and text decoding for the boj tool.

mod fingerprint;
mod lock;
mod path;
mod text;
mod write;

pub use fingerprint::Fingerprint;
pub use lock::Lock;
pub use path::{display_path, is_editor_litter, tidy_path};
pub use text::{decode_text, mentions_crate, printable, read_source};
pub use write::{create_new, write_atomic};
