use super::board::{three, Board};
use super::lanes::Lanes;
use super::Grid;

#[inline(always)]
pub fn solve<L: Lanes>(grid: &Grid, guesses: &mut u32) -> Option<Grid> {
    let mut board = Board::<L>::new(grid);
    if L::explore(&mut board, guesses) { Some(board.grid()) } else { None }
}
#[inline(always)]
fn sum<L: Lanes>(t: [L; 3]) -> L { t[0].add(t[1]).add(t[2]) }

#[inline(always)]
pub fn explore<L: Lanes>(board: &mut Board<L>, guesses: &mut u32) -> bool {
    while board.deduce() {
        let x = &board.0;
        let solved = three!(r => three!(c => x[r][c].drop_lowest().is_zero()));
        let rows = three!(r => sum(solved[r]));
        let cols = three!(c => sum(three!(r => solved[r][c])));
        let boxes = sum(rows);
        if boxes.equals(L::splat(-9i16 as u16)).count() == 9 { return true; }
        let rows = three!(r => sum([rows[r], rows[r].along_band(1), rows[r].along_band(2)]).add(boxes));
        let cols = three!(c => sum([cols[c], cols[c].along_stack(1), cols[c].along_stack(2)]));
        let keys = three!(r => three!(c => {
            let two = x[r][c].drop_lowest().drop_lowest();
            let k = L::splat(64).sub(rows[r].add(cols[c])).add(two.is_zero().and(L::splat(-64i16 as u16))).add(L::splat(32)).add(two.drop_lowest().is_zero().and(L::splat(-32i16 as u16)));
            let k = k.add(k); let k = k.add(k); let k = k.add(k); let k = k.add(k);
            k.add(L::splat((r * 4 + c) as u16)).or(solved[r][c])
        }));
        let mut best = L::splat(!0);
        for r in 0..3 { for c in 0..3 { best = best.min(keys[r][c]); } }
        let key = best.least();
        let ids = L::new([0, 1, 2, 3, 4, 5, 6, 7, 8]);
        let lane = ids.equals(L::splat(ids.or(best.equals(L::splat(key)).is_zero()).least()));
        let (r, c) = (key as usize >> 2 & 3, key as usize & 3);
        if *guesses == 0 { return false; }
        *guesses -= 1;
        let cell = x[r][c];
        let rest = cell.drop_lowest().and(lane);
        let mut trial = *board;
        trial.0[r][c] = cell.without(rest);
        if L::explore(&mut trial, guesses) { *board = trial; return true; }
        board.0[r][c] = cell.without(lane).or(rest);
    }
    false
}
