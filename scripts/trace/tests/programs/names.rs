//! A program whose macros, names and attributes could capture or break what is pasted into it.
#![no_implicit_prelude]
#![cfg_attr(all(), deny(warnings), forbid(missing_debug_implementations, unreachable_pub))]
#![allow(non_upper_case_globals, dead_code, unused_macros, unused_imports)]
#![no_std]
extern crate std;

use ::std::alloc::{GlobalAlloc, Layout};
use ::std::prelude::v1::*;
use ::std::process::exit;

macro_rules! capture {
    ($($name:ident)*) => {$(macro_rules! $name { () => {}; })*};
}
capture!(write writeln vec format eprintln thread_local matches concat stringify);

struct Tiny;

unsafe impl GlobalAlloc for Tiny {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        static mut POOL: [u128; 4096] = [0; 4096];
        static mut USED: usize = 0;
        unsafe {
            let start = USED;
            USED += layout.size().div_ceil(16);
            if USED > 4096 { ::std::ptr::null_mut() } else { (&raw mut POOL[start]).cast() }
        }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

macro_rules! allocator {
    () => {
        #[cfg_attr(not(test), global_allocator)]
        static ALLOCATOR: Tiny = Tiny;
    };
}
allocator!();

mod __trace {}
mod __boj0_trace {}
const __frame: u8 = 0;
const __value: u8 = 0;
struct Option;
struct Probe;

trait Everything: Sized {
    fn enter(self) {}
    fn watch(self) {}
    fn leave(self) {}
    fn or(self) {}
    fn __keep(self) {}
    fn __view(self) {}
}

impl<T> Everything for T {}

impl From<Tiny> for u64 {
    fn from(_: Tiny) -> Self {
        0
    }
}

impl PartialEq<Tiny> for usize {
    fn eq(&self, _: &Tiny) -> bool {
        false
    }
}

mod maze {
    pub(crate) fn exit<T>(door: T) -> T {
        door
    }

    pub(crate) struct Pile(pub(crate) usize);

    impl Pile {
        pub(crate) fn stack_size(self, more: usize) -> usize {
            self.0 + more
        }
    }
}

macro_rules! quit {
    ($status:expr) => {
        ::std::process::exit($status)
    };
}

unsafe extern "C" {
    fn _exit(status: i32) -> !;
}

fn fib(n: usize, __boj1_copies: u8) -> usize {
    if n < 2 { 1 } else { fib(n - 1, __boj1_copies) + fib(n - 2, __boj1_copies) }
}

fn main() {
    let mut seen = 0;
    {
        let mut exit = |cell: usize| seen += cell;
        exit(1);
        exit(2);
    }
    ::std::println!("{}", maze::exit(seen) + maze::Pile(1).stack_size(2) + fib(5, 0));
    let status = || fib(5, 0) as i32 - 8;
    let leave = ::std::process::exit;
    match &*::std::io::read_to_string(::std::io::stdin()).unwrap() {
        "imported" => exit(status()),
        "alias" => leave(status()),
        "macro" => quit!(status()),
        _ => unsafe { _exit(status()) },
    }
}
