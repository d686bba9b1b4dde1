//! Accepts any full board that keeps the clues and repeats no digit in a row, column or box.

fn main() {
    kit::check(|input, _answer, output| {
        let mut seen = [[[false; 10]; 9]; 3];
        for row in 0..9 {
            for column in 0..9 {
                let clue: usize = input.int("a cell", 0..=9);
                let digit: usize = output.int("a cell", 1..=9);
                output.require(
                    clue == 0 || clue == digit,
                    format_args!("the clue {clue} became {digit}"),
                );
                let units = [("row", row), ("column", column), ("box", row / 3 * 3 + column / 3)];
                for (seen, (unit, index)) in seen.iter_mut().zip(units) {
                    let repeated = std::mem::replace(&mut seen[index][digit], true);
                    output.require(
                        !repeated,
                        format_args!("{digit} is twice in {unit} {}", index + 1),
                    );
                }
            }
            output.end_line();
        }
    });
}
