//! Every way that a crate finds its files, macros and conditions.
#![no_std]
#![deny(missing_docs)]
#![allow(missing_docs)]

extern crate alloc;
#[macro_use]
extern crate renamed as other;

#[macro_use]
mod macros;
pub mod a;
#[path = "elsewhere/moved.rs"]
pub mod moved;
#[cfg_attr(unix, path = "elsewhere/moved.rs")]
#[cfg_attr(not(unix), path = "elsewhere/moved.rs")]
pub mod chosen;
#[cfg(feature = "off")]
mod has_no_file;

pub use other::Noisy as Loud;

pub const TEXT: &str = include_str!("data.txt");
pub const BYTES: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/data.txt"));
pub const VERSION: &str = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"));

conditional!(cfg(feature = "on"), pub fn feature() -> &'static str { "on" });
conditional!(cfg(not(feature = "on")), pub fn feature() -> &'static str { "off" });

pub fn conditions() -> [bool; 4] {
    [cfg!(feature = "on"), cfg!(all(feature = "off", unix)), cfg!(debug_assertions), cfg!(windows)]
}

#[macro_export(local_inner_macros)]
macro_rules! clash {
    () => {
        inner!()
    };
}

#[macro_export]
macro_rules! inner {
    () => {
        $crate::a::b::words().len()
    };
}

pub fn own_clash() -> (usize, &'static str) {
    (clash!(), spelled!(x))
}

include!(concat!(env!("OUT_DIR"), "/built.rs"));

#[cfg(built)]
pub const BUILT: &str = env!("BUILT_BY");
