//! One file a command: its arguments and what it prints.

pub mod bundle;
pub mod case;
pub mod check;
pub mod clean;
pub mod compare;
pub mod head_start;
pub mod import;
pub mod init;
mod input;
pub mod judge;
pub mod list;
mod move_in;
pub mod new;
pub mod options;
pub mod profile;
pub mod run;
pub mod set;
pub mod stress;
pub mod test;
pub mod trace;
pub mod watch;
