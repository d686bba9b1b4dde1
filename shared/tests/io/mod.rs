//! `Input` and `Output` through their public interface.

use shared::{Input, Output};

#[test]
fn values_pass_from_input_to_output() {
    let mut input = Input::new("\u{feff}2 -7\r\n1  2\nab cd\n".as_bytes());
    let (count, sum): (usize, i64) = input.read();
    let mut text = Vec::new();
    let mut output = Output::new(&mut text);
    output.line(sum);
    output.row(input.vec::<i32>(count));
    output.write(input.line());
    drop(output);
    assert!(input.is_end());
    assert_eq!(text, b"-7\n1 2\nab cd");
}
