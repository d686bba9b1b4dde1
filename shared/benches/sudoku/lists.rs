//! The puzzles: the user's lists, or generated ones.

use crate::boards::disguise;
use fastrand::Rng;
use shared::fail;
use shared::sudoku::Grid;
use std::fs;
use std::path::Path;

pub struct List {
    pub name: String,
    pub puzzles: Vec<Grid>,
}

/// Each `.txt` file of the folder, with one solvable puzzle a line.
pub fn read(folder: &Path) -> Vec<List> {
    // Cargo starts a benchmark in its package's folder, not where the user stands.
    let entries = fs::read_dir(folder).ok().filter(|_| folder.is_absolute());
    let entries =
        entries.unwrap_or_else(|| fail(format!("{folder:?} is not a folder's full path")));
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    if paths.is_empty() {
        fail(format!("{folder:?} has no .txt file"));
    }
    paths.iter().map(|path| read_list(path)).collect()
}

fn read_list(path: &Path) -> List {
    let text = fs::read_to_string(path).unwrap_or_else(|error| fail(format!("{path:?}: {error}")));
    let mut puzzles = Vec::new();
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        // Published lists have comments, and ratings after the puzzles.
        if let Some(word) = line.split_whitespace().next().filter(|word| !word.starts_with('#')) {
            let puzzle = Grid::parse(word.as_bytes()).and_then(|grid| grid.solve().and(Ok(grid)));
            puzzles.push(puzzle.unwrap_or_else(|why| fail(format!("{path:?}:{number}: {why}"))));
        }
    }
    if puzzles.is_empty() {
        fail(format!("{path:?} has no puzzle"));
    }
    List { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), puzzles }
}

pub fn generate() -> Vec<List> {
    let mut random = Rng::with_seed(2580);
    let mut list = |name: &str, make: fn(&mut Rng) -> Grid| List {
        name: name.into(),
        puzzles: (0..500).map(|_| make(&mut random)).collect(),
    };
    vec![
        list("easy, 36 clues", |random| thin_out(random, 36, true)),
        list("minimal", |random| thin_out(random, 0, true)),
        list("many solutions, 22 clues", |random| thin_out(random, 22, false)),
    ]
}

/// Takes clues off a random solution, down to `clues`, but none that a `unique` puzzle needs.
fn thin_out(random: &mut Rng, clues: usize, unique: bool) -> Grid {
    let mut cells = *full_grid(random).cells();
    let mut order: Vec<usize> = (0..81).collect();
    random.shuffle(&mut order);
    let mut left = 81;
    for cell in order {
        let is_needed = || {
            (1..=9).filter(|&digit| digit != cells[cell]).any(|digit| {
                let mut other = cells;
                other[cell] = digit;
                Grid::new(&other).unwrap().solve().is_ok()
            })
        };
        if left > clues && !(unique && is_needed()) {
            cells[cell] = 0;
            left -= 1;
        }
    }
    Grid::new(&cells).unwrap()
}

fn full_grid(random: &mut Rng) -> Grid {
    loop {
        let mut cells = [0; 81];
        (0..14).for_each(|_| cells[random.usize(..81)] = random.u8(1..=9));
        if let Ok(solution) = Grid::new(&cells).unwrap().solve() {
            return disguise(&solution, random);
        }
    }
}
