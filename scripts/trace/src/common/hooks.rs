//! What `source/hooks.rs` makes the program call.

use std::any::type_name;
use std::mem::{ManuallyDrop, transmute_copy};
use std::thread::Builder;

use super::session::{Ending, finish, settings};

/// Stands for `std`. Its `exit` writes the report, since the real one runs no destructor.
pub mod facade {
    pub use std::*;

    pub mod process {
        pub use std::process::*;

        pub fn exit(status: i32) -> ! {
            super::super::exit(status)
        }
    }
}

/// Stands for the C library's too.
#[cfg_attr(not(test), unsafe(export_name = "__exit"))]
extern "C" fn exit(status: i32) -> ! {
    finish(Ending::Exited);
    std::process::exit(status)
}

/// Wraps what `stack_size` returned, and acts only if that is std's own.
pub fn roomy<T>(value: T) -> T {
    if type_name::<T>() != type_name::<Builder>() {
        return value;
    }
    // SAFETY: only std's `Builder` has this name, and each original is forgotten once it is copied.
    unsafe {
        let builder: Builder = transmute_copy(&ManuallyDrop::new(value));
        transmute_copy(&ManuallyDrop::new(builder.stack_size(settings().stack)))
    }
}
