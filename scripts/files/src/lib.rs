//! How the boj tool reads, writes, locks and names files. Every other crate of the tool builds on it.

mod cargo_config;
mod clean;
mod crates;
mod edition;
mod fingerprint;
mod lease;
mod locale;
mod lock;
mod manifest;
mod path;
mod printable;
mod shell;
mod suggest;
mod usage;
mod words;
mod write;
mod yaml;

pub use cargo_config::{cargo_configs, cargo_target};
pub use clean::{CleanText, decode_text, read_bytes, read_source, read_text};
pub use crates::{crates_named, has_module_files, numbered_tokens, tokens};
pub use edition::Edition;
pub use fingerprint::{Fingerprint, changed_at};
pub use lease::{Lease, LockedFolder, folders_in, remove_unused};
pub use locale::{Locale, localized};
pub use lock::Lock;
pub use manifest::{TomlFault, parse_toml, read_manifest};
pub use path::{display_path, entries_in, files_under, is_editor_litter};
pub use path_clean::clean as tidy_path;
pub use printable::printable;
pub use shell::{shell_option, shell_word, tool};
pub use suggest::did_you_mean;
pub use usage::{UsedEntries, mark_used};
pub use words::{cannot_read, cannot_write};
pub use write::{create_new, create_together, write_atomic};
pub use yaml::read_yaml;
