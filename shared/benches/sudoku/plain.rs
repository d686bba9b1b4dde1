//! The baseline: bit masks and backtracking on the blank with the fewest candidates.

use std::io::{self, BufWriter, Write};

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn fill(cells: &mut [u8], blanks: &mut [(usize, [usize; 3])], used: &mut [u16; 27]) -> bool {
    let free = |[a, b, c]: [usize; 3]| 0x3fe & !(used[a] | used[b] | used[c]);
    let Some(best) = (0..blanks.len()).min_by_key(|&i| free(blanks[i].1).count_ones()) else {
        return true;
    };
    blanks.swap(0, best);
    let (cell, units) = blanks[0];
    let candidates = free(units);
    for digit in (1..=9).filter(|digit| candidates & (1 << digit) != 0) {
        cells[cell] = b'0' + digit;
        units.iter().for_each(|&unit| used[unit] ^= 1 << digit);
        if fill(cells, &mut blanks[1..], used) {
            return true;
        }
        units.iter().for_each(|&unit| used[unit] ^= 1 << digit);
    }
    false
}

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let (mut cells, mut blanks, mut used) = (line?.into_bytes(), Vec::new(), [0; 27]);
        for (cell, &byte) in cells.iter().enumerate() {
            match byte {
                b'.' => blanks.push((cell, units(cell))),
                _ => units(cell).iter().for_each(|&unit| used[unit] |= 1 << (byte - b'0')),
            }
        }
        assert!(fill(&mut cells, &mut blanks, &mut used), "a puzzle has no solution");
        cells.push(b'\n');
        output.write_all(&cells)?;
    }
    output.flush()
}
