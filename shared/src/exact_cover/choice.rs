//! Which item to branch on: one with the fewest options. Of several, the one that has ended the
//! most branches far from any solution, so that trouble is faced early. On hard Sudoku that saves
//! most of the search.

/// Counts come in whole groups of this length, padded with large ones.
pub const GROUP: usize = 16;
/// Items are compared by one number: count, rank and place in a chunk, from the top bits down.
const CHUNK: usize = 256;
const RANK_STEP: u32 = CHUNK as u32;
const COUNT_STEP: u32 = 1 << 22;
const LARGEST_COUNT: u32 = u32::MAX / COUNT_STEP;

pub struct Ranks {
    /// Each item's number without its count.
    keys: Vec<u32>,
    /// No key is below this.
    floor: u32,
}

impl Ranks {
    pub fn new(items: usize) -> Self {
        let key = |item: usize| COUNT_STEP - RANK_STEP + item as u32 % RANK_STEP;
        let keys = (0..items.next_multiple_of(GROUP)).map(key).collect();
        Self { keys, floor: key(0) }
    }

    /// The ranks of `items`, numbered afresh.
    pub fn restricted(&self, items: &[u32]) -> Self {
        let mut part = Self::new(items.len());
        items.iter().enumerate().for_each(|(new, &old)| part.copy(new, self, old as usize));
        part
    }

    /// Takes over what has been learnt in `part`, which was restricted to `items`.
    pub fn update(&mut self, part: &Self, items: &[u32]) {
        items.iter().enumerate().for_each(|(new, &old)| self.copy(old as usize, part, new));
    }

    fn copy(&mut self, to: usize, other: &Self, from: usize) {
        let rank = other.keys[from] / RANK_STEP * RANK_STEP;
        self.keys[to] = rank + to as u32 % RANK_STEP;
        self.floor = self.floor.min(rank);
    }

    /// Notes that `item` was left without options.
    #[inline(always)]
    pub fn blame(&mut self, item: u32) {
        if self.keys[item as usize] < RANK_STEP {
            for key in &mut self.keys {
                *key += (COUNT_STEP - 1 - *key) / RANK_STEP / 2 * RANK_STEP;
            }
        }
        self.keys[item as usize] -= RANK_STEP;
        self.floor = self.floor.min(self.keys[item as usize] / RANK_STEP * RANK_STEP);
    }

    /// The best item, which is not before `first`, and how many counts were read. None is below 2.
    #[inline(always)]
    pub fn best(&self, counts: &[u32], first: usize) -> (usize, usize) {
        let (mut least, mut best, mut start) = (u32::MAX, 0, first / GROUP * GROUP);
        while start < counts.len() && least > (2 * COUNT_STEP + self.floor) / RANK_STEP {
            let end = counts.len().min(start / CHUNK * CHUNK + CHUNK);
            let mut lowest = [u32::MAX; GROUP];
            let keys = self.keys[start..end].chunks_exact(GROUP);
            for (counts, keys) in counts[start..end].chunks_exact(GROUP).zip(keys) {
                for lane in 0..GROUP {
                    let key = counts[lane].min(LARGEST_COUNT) * COUNT_STEP + keys[lane];
                    lowest[lane] = lowest[lane].min(key);
                }
            }
            let lowest = lowest.into_iter().fold(u32::MAX, u32::min);
            if lowest / RANK_STEP < least {
                (least, best) =
                    (lowest / RANK_STEP, start / CHUNK * CHUNK + lowest as usize % CHUNK);
            }
            start = end;
        }
        if least * RANK_STEP / COUNT_STEP == LARGEST_COUNT {
            best = (first..counts.len()).min_by_key(|&item| counts[item]).unwrap_or(first);
        }
        (best, start - first)
    }
}
