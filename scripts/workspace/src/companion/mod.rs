//! Problems from the Competitive Companion browser extension.

mod import;
mod listener;
mod request;

pub use import::{Imported, Importer, Stored, Task};
pub use listener::Listener;

/// The largest message that is read, from a file or from the browser.
pub const MAX_MESSAGE_BYTES: usize = 8 << 20;
pub(crate) const MAX_SAMPLES: usize = 200;
