//! Code keeps its types and its order of drops in the other edition.

use boj_bundle::Edition;

use crate::sandbox::Sandbox;

#[test]
fn a_rewritten_expression_still_knows_what_type_is_expected() {
    let library = r#"
        use std::{cell::RefCell, fmt::Display};
        type Shown = Box<dyn Display>;
        fn nested(cell: &RefCell<u32>) -> Option<Shown> { Some(Box::new(*cell.borrow())) }
        fn arms(cell: &RefCell<u32>) -> Shown { match *cell.borrow() { 0 => Box::new("none"), n => Box::new(n) } }
        fn closure(cell: &RefCell<u32>) -> Option<fn(u32) -> u32> { match *cell.borrow() { 0 => None, _ => Some(|x| x.pow(2)) } }
        fn local() -> u32 { let cell = RefCell::new(1); *cell.borrow() }
        fn jumps(cell: &RefCell<Option<u32>>) -> Option<Shown> {
            let taken = 1;
            loop {
                let shown: Option<Shown> = if let Some(n) = *cell.borrow() { Some(Box::new(n + taken)) } else {
                    *cell.borrow_mut() = Some(2);
                    continue;
                };
                return shown;
            }
        }
        pub fn run() {
            let cell = RefCell::new(7);
            let square = closure(&cell).unwrap();
            print!("{} {} {} ", nested(&cell).unwrap(), arms(&cell), square(3));
            println!("{} {}", local(), jumps(&RefCell::new(None)).unwrap());
        }"#;
    let sandbox = Sandbox::with_library("fn main() { b::run() }", library);
    sandbox.write("b/Cargo.toml", "[package]\nname = 'b'\nedition = '2024'");
    sandbox.prints("7 7 9 1 3");
}

const NOISY: &str = r#"
    struct Noisy(u8);
    impl Drop for Noisy { fn drop(&mut self) { print!("{} ", self.0) } }
    impl Noisy { fn get(&self) -> Option<u8> { Some(self.0) } }
    fn make(n: u8) -> Noisy { Noisy(n) }
    fn show(n: u8) -> u8 { print!("s{n} "); n }
"#;

fn in_2024(code: &str) -> Sandbox {
    let mut sandbox = Sandbox::new(&format!("#![allow(unused)]\n{code}{NOISY}"));
    sandbox.edition = Edition::E2024;
    sandbox
}

#[test]
fn the_temporaries_of_a_last_expression_still_outlive_the_variables_in_2024() {
    let main = r#"
        use std::{cell::RefCell, fmt::Display, io::{BufWriter, Write, stdout}};
        fn plain() -> u8 { let a = Noisy(1); let n = make(2).0; let _b = vec![make(3)]; Noisy(4).0 + n + a.0 }
        fn coerced() -> Option<Box<dyn Display>> { let _a: Option<Noisy> = Some(Noisy(1)); Some(Box::new(make(2).0)) }
        fn matched() { let _a = Noisy(1); match Noisy(2).get() { _ => {} } }
        fn one_armed() { let _a = Noisy(1); if let Some(n) = Noisy(2).get() { show(n); } }
        fn two_armed() -> u8 { let _a = Noisy(1); if let None = Noisy(2).get() { 0 } else { show(3) } }
        fn popped(stack: &mut Vec<Noisy>) -> u8 { let _a = Noisy(1); stack.pop().unwrap().0 }
        fn operand() { show({ Noisy(1).0 }); let _n = { Noisy(2).0 } + show(3); }
        fn borrowed(cell: &RefCell<Vec<u8>>) -> usize { let v = cell.borrow().clone(); drop(v); cell.borrow().len() }
        fn written() -> bool {
            let mut first = BufWriter::new(stdout());
            write!(first, "a ").unwrap();
            BufWriter::new(stdout()).write_all(b"b").is_ok()
        }
        fn main() {
            plain(); coerced(); matched(); one_armed(); two_armed(); operand();
            popped(&mut vec![Noisy(2)]); borrowed(&RefCell::default()); written();
        }"#;
    in_2024(main).prints("2 3 1 4 1 2 1 2 s2 1 2 s3 1 2 s1 1 s3 2 1 2 a b");
}

#[test]
fn a_temporary_that_no_name_gives_away_is_still_dropped_first_in_2021() {
    let main = r#"use b::*;
        pub struct Pair { pub get: fn(u8) -> u8, pub(crate) n: u8 }
        fn popped(stack: &mut Vec<Noisy>) -> u8 { let _a = make(1); stack.pop().unwrap().0 }
        fn tested(stack: &mut Vec<Noisy>) { if let None = stack.pop().as_ref() {} else { show(5); } }
        fn main() {
            let pair = Pair { get: show, n: 3 };
            popped(&mut vec![make(2)]);
            tested(&mut vec![make((pair.get)(pair.n))]);
        }"#;
    let library =
        NOISY.replace("struct Noisy(", "pub struct Noisy(pub ").replace("\n    fn", "\npub fn");
    let sandbox = Sandbox::with_library(main, &library.replace("{ fn get", "{ pub fn get"));
    sandbox.write(
        "a/Cargo.toml",
        "[package]\nname = 'a'\nedition = '2024'\n[dependencies]\nb.path = '../b'",
    );
    sandbox.prints("2 1 s3 3 s5");
}

#[test]
fn an_order_of_drops_that_cannot_be_kept_is_refused() {
    for body in [
        "let a = Noisy(1); if show(0) > 0 { drop(a); } Noisy(2).0",
        "let (a, b) = (Noisy(1), 0); Noisy(2).0",
        "let a = Noisy(1); { show(0); Noisy(2).0 }",
        "show({ show(0); Noisy(2).0 })",
    ] {
        let error = in_2024(&format!("fn f() -> u8 {{ {body} }} fn main() {{}}")).error();
        assert!(error.contains("main.rs:2: edition 2024 would drop"), "{body}: {error}");
    }
}

#[test]
fn only_a_real_let_chain_needs_2024() {
    for (condition, is_chain) in
        [("let Some(a) = b && a", true), ("c && let 1 = d", true), ("let &&a = &&b", false)]
    {
        let sandbox = Sandbox::new(&format!("fn main() {{ if {condition} {{}} }}"));
        assert_eq!(sandbox.bundle().needs_2024(), is_chain, "{condition}");
    }
}
