//! A bishop pairs one rising diagonal with one falling diagonal, so the answer is a largest
//! matching, found here by augmenting paths. Trying every placement would take minutes.

/// Finds `rising` a partner, moving the earlier pairs if that helps.
fn pair(rising: usize, meets: &[Vec<usize>], tried: &mut [bool], by: &mut [Option<usize>]) -> bool {
    for &falling in &meets[rising] {
        if !tried[falling] {
            tried[falling] = true;
            if by[falling].is_none_or(|other| pair(other, meets, tried, by)) {
                by[falling] = Some(rising);
                return true;
            }
        }
    }
    false
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let input: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (size, cells) = (input[0], &input[1..]);
    let mut meets = vec![Vec::new(); 2 * size];
    for cell in (0..size * size).filter(|&cell| cells[cell] == 1) {
        let (row, column) = (cell / size, cell % size);
        meets[row + column].push(row + size - column);
    }
    let mut taken_by = vec![None; 2 * size];
    let paired = (0..2 * size)
        .filter(|&rising| pair(rising, &meets, &mut vec![false; 2 * size], &mut taken_by));
    println!("{}", paired.count());
}
