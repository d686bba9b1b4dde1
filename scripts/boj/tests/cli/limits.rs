//! Inputs that are made from a validator. The tests of `boj-draw` go through the kinds of format.

use crate::sandbox::{MAIN, Sandbox, solution};

fn catches_the_largest_input(sandbox: &Sandbox) {
    sandbox.write(MAIN, solution(r#"assert!(a + b < 2_000_000); println!("{}", a + b);"#));
    sandbox.boj(&["judge", "1000"]).exits(1).says("RE Runtime error").says("1000000 1000000");
}

#[test]
#[ignore = "slow: builds four programs"]
fn slow_the_validator_that_init_writes_is_enough() {
    let (sandbox, validator) = (Sandbox::new(), "boj_1000/judge/validator.rs");
    sandbox.boj(&["stress", "1000", "--init"]).exits(0).says("judge/validator.rs");
    sandbox.replace(validator, "1..=100_000);\n        input.end_line();", "1..=1_000_000);");
    sandbox.replace(validator, "todo!(\"fill", "// ");
    sandbox.replace(validator, "n, -1000..=1000", "1, 1..=1_000_000");
    catches_the_largest_input(&sandbox);
}

#[test]
#[ignore = "slow: needs a C++ compiler"]
fn slow_a_validator_on_testlib_needs_no_header() {
    let sandbox = Sandbox::new();
    let validator = r#"#include "testlib.h"
        int main(int argc, char* argv[]) {
            registerValidation(argc, argv);
            inf.readInt(1, 1000000, "A"), inf.readSpace(), inf.readInt(1, 1000000, "B");
            inf.readEoln(), inf.readEof();
        }"#;
    sandbox.write("boj_1000/judge/validator.cpp", validator);
    sandbox.boj_with_input(&["case", "1000", "--unchecked"], "0 5").exits(2).says("A in 1..=");
    catches_the_largest_input(&sandbox);
}
