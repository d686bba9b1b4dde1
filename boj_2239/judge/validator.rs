//! Checks the format, and that the board has a completion.

fn candidates(cells: &[u8], cell: usize) -> u16 {
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    let peers =
        (0..9).flat_map(|i| [cell / 9 * 9 + i, i * 9 + cell % 9, corner + i / 3 * 9 + i % 3]);
    peers.filter(|&peer| peer != cell).fold(0x3fe, |free, peer| free & !(1 << cells[peer]))
}

/// Any completion will do, so the cell with the fewest candidates goes first.
fn is_solvable(cells: &mut [u8]) -> bool {
    let blanks =
        (0..81).filter(|&cell| cells[cell] == 0).map(|cell| (cell, candidates(cells, cell)));
    let Some((cell, free)) = blanks.min_by_key(|(_, free)| free.count_ones()) else { return true };
    let solvable = (1..=9).filter(|digit| free >> digit & 1 == 1).any(|digit| {
        cells[cell] = digit;
        is_solvable(cells)
    });
    cells[cell] = 0;
    solvable
}

fn main() {
    kit::validate(|input| {
        let mut cells = Vec::new();
        for _ in 0..9 {
            cells.extend(input.word("a row", 9..=9, "0123456789").bytes().map(|byte| byte - b'0'));
            input.end_line();
        }
        for cell in (0..81).filter(|&cell| cells[cell] != 0) {
            let alone = candidates(&cells, cell) >> cells[cell] & 1 == 1;
            input.require(alone, format_args!("a clue in row {} is repeated", cell / 9 + 1));
        }
        input.require(is_solvable(&mut cells), "the board has no completion");
    });
}
