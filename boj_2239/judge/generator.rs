//! Blanks cells of a random full board. Only a board with several completions shows whether a
//! solution finds the smallest, so most shapes leave many blanks.

use kit::{Generator, Random};

/// Plain backtracking finishes every case within this many calls.
const MOST_CALLS: u32 = 1_000_000;

/// Counts the calls of plain backtracking, which leaves the smallest completion in `cells`.
#[derive(Default)]
struct Search {
    cells: Vec<u8>,
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
    calls: u32,
}

impl Search {
    fn run(cells: &[u8]) -> Self {
        let mut search = Self { cells: cells.to_vec(), ..Self::default() };
        (0..81).for_each(|cell| search.toggle(cell));
        search.ends_early(0);
        search
    }

    fn toggle(&mut self, cell: usize) {
        let bit = 1 << self.cells[cell];
        self.rows[cell / 9] ^= bit;
        self.columns[cell % 9] ^= bit;
        self.boxes[cell / 27 * 3 + cell % 9 / 3] ^= bit;
    }

    fn ends_early(&mut self, cell: usize) -> bool {
        self.calls += 1;
        if cell == 81 || self.calls > MOST_CALLS {
            return true;
        }
        if self.cells[cell] != 0 {
            return self.ends_early(cell + 1);
        }
        let (row, column) = (cell / 9, cell % 9);
        let taken = self.rows[row] | self.columns[column] | self.boxes[row / 3 * 3 + column / 3];
        for digit in (1..=9).filter(|digit| taken >> digit & 1 == 0) {
            self.cells[cell] = digit;
            self.toggle(cell);
            if self.ends_early(cell + 1) {
                return true;
            }
            self.toggle(cell);
        }
        self.cells[cell] = 0;
        false
    }
}

/// `blank` gives each cell's chance of being blank, from its row and column.
fn puzzle(random: &mut Random, least_calls: u32, blank: &dyn Fn(usize, usize) -> f64) -> String {
    // Each digit once, anywhere, never clashes, and is enough to make the completion random.
    let mut seed = [0; 81];
    (1..=9).for_each(|digit| seed[usize::from(digit - 1) * 9 + random.int(0..9_usize)] = digit);
    let Search { mut cells, calls, .. } = Search::run(&seed);
    random.require(calls <= MOST_CALLS && !cells.contains(&0));
    let names = random.permutation(9);
    for (cell, digit) in cells.iter_mut().enumerate() {
        let is_blank = random.chance(blank(cell / 9, cell % 9));
        *digit = if is_blank { 0 } else { names[usize::from(*digit) - 1] as u8 };
    }
    random.require((least_calls..=MOST_CALLS).contains(&Search::run(&cells).calls));
    let row_text = |row: &[u8]| row.iter().map(u8::to_string).collect::<String>() + "\n";
    cells.chunks(9).map(row_text).collect()
}

fn main() {
    Generator::new()
        .stress("any", 4, |random| {
            let share = random.float(0.3, 0.7);
            puzzle(random, 0, &|_, _| share)
        })
        .shape("last_cell", 1, |random| {
            puzzle(random, 0, &|row, column| f64::from(row + column == 16))
        })
        .shape("leading_zeros", 1, |random| puzzle(random, 0, &|_, column| f64::from(column < 4)))
        .shape("trailing_zeros", 1, |random| puzzle(random, 0, &|_, column| f64::from(column > 4)))
        .shape("blank_top", 1, |random| puzzle(random, 0, &|row, _| f64::from(row < 3)))
        .shape("few_completions", 4, |random| puzzle(random, 0, &|_, _| 0.58))
        .shape("needs_guesses", 4, |random| puzzle(random, 5_000, &|_, _| 0.67))
        .shape("sparse", 4, |random| puzzle(random, 0, &|_, _| 0.82))
        .shape("worst_for_plain_search", 2, |random| {
            puzzle(random, MOST_CALLS / 2, &|row, _| if row < 2 { 0.85 } else { 0.63 })
        })
        .run();
}
