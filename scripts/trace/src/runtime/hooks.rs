//! What `source/hooks.rs` puts around calls. Each gives its argument back, and acts only if the
//! type shows that the call is std's own.

use std::any::{type_name, type_name_of_val};
use std::cell::Cell;
use std::mem::{ManuallyDrop, transmute_copy};
use std::thread::Builder;

thread_local!(static IS_EXITING: Cell<bool> = const { Cell::new(false) });

/// Wraps what may be `process::exit`.
pub fn callee<F>(function: F) -> F {
    if type_name::<F>() == type_name_of_val(&std::process::exit) {
        IS_EXITING.set(true);
    }
    function
}

/// Wraps its argument, which is the last thing that the program works out.
pub fn exiting<T>(status: T) -> T {
    if IS_EXITING.replace(false) {
        super::on_exit();
    }
    status
}

/// Wraps what `stack_size` returned.
pub fn roomy<T>(value: T) -> T {
    let is_builder = type_name::<T>() == type_name::<Builder>();
    let Some(size) = super::stack_size().filter(|_| is_builder) else { return value };
    // SAFETY: only std's `Builder` has this name, and each original is forgotten once it is copied.
    unsafe {
        let builder: Builder = transmute_copy(&ManuallyDrop::new(value));
        transmute_copy(&ManuallyDrop::new(builder.stack_size(size)))
    }
}
