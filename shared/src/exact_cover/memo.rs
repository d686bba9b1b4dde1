//! Remembers how many solutions subtrees had.
//!
//! Different choices often cover the same items, and then they leave the same problem. A set of
//! items is known by Zobrist's hash: the XOR of 128 random bits for each. So two sets are mistaken
//! for each other once in 2^128 comparisons.
//!
//! In some problems nothing comes twice. So each depth pays for its lookups with the steps that
//! they save and a small share of its other steps, and pauses when it runs out.

use super::table::Table;

const FEWEST_ENTRIES: usize = 1 << 10;
const MOST_ENTRIES: usize = 1 << 16;

/// The credit for a step that is saved. One that is taken earns 1.
const SAVED_STEP: u64 = 32;
/// A lookup takes about as long as two steps.
const LOOKUP: u64 = 2 * SAVED_STEP;
const FIRST_CREDIT: u64 = 128 * LOOKUP;
const MOST_CREDIT: u64 = 8 * FIRST_CREDIT;
/// How many subtrees a depth without credit lets pass.
const PAUSE: u32 = 4096;

/// The solutions found and the steps taken.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub count: u64,
    pub steps: u64,
}

#[derive(Clone, Copy)]
struct Account {
    credit: u64,
    pause: u32,
}

/// A subtree that is being searched, and the totals before it.
#[derive(Clone, Copy, Default)]
struct Open {
    key: u128,
    depth: usize,
    before: Totals,
}

/// The default one remembers nothing.
#[derive(Default)]
pub struct Memo {
    /// The key of each option, by its name.
    keys: Vec<u128>,
    /// A subtree has one place, and takes it from whichever was there. An empty entry has the
    /// key of the root, which is never looked up.
    entries: Vec<(u128, Totals)>,
    stored: usize,
    accounts: Vec<Account>,
    innermost: Open,
    outer: Vec<Open>,
}

impl Memo {
    /// The steps after which a search can afford to make one.
    pub fn due(table: &Table) -> u64 {
        (256 + table.size().max(names(table)) / 2) as u64
    }

    pub fn new(table: &Table) -> Self {
        let half = |number: usize| u128::from(scramble(number as u64));
        let items: Vec<u128> = (0..table.lengths.len())
            .map(|item| half(2 * item) << 64 | half(2 * item + 1))
            .collect();
        let mut keys = vec![0; names(table)];
        for (option, &name) in (0..).zip(&table.names) {
            let items = table.items(option).iter().map(|&item| items[item as usize]);
            keys[name as usize] = items.fold(0, |key, item| key ^ item);
        }
        let accounts = vec![Account { credit: FIRST_CREDIT, pause: 0 }; table.primary];
        let entries = vec![Default::default(); FEWEST_ENTRIES];
        Self { keys, entries, accounts, ..Self::default() }
    }

    /// The count of the subtree below the `chosen` options, if it is known and at most `most`.
    /// If not, the caller searches it and then calls [`Self::close`].
    #[inline(always)]
    pub fn open(&mut self, chosen: &[usize], now: Totals, most: u64) -> Option<u64> {
        let account = self.accounts.get_mut(chosen.len())?;
        if account.pause > 0 {
            account.pause -= 1;
            return None;
        }
        self.look_up(chosen, now, most)
    }

    #[inline(never)]
    fn look_up(&mut self, chosen: &[usize], now: Totals, most: u64) -> Option<u64> {
        let latest = chosen[self.innermost.depth..].iter().map(|&option| self.keys[option]);
        let (key, depth) = (latest.fold(self.innermost.key, |a, b| a ^ b), chosen.len());
        let account = &mut self.accounts[depth];
        match account.credit.checked_sub(LOOKUP) {
            Some(credit) => account.credit = credit,
            None => *account = Account { credit: FIRST_CREDIT, pause: PAUSE },
        }
        let (known, subtree) = self.entries[key as usize & (self.entries.len() - 1)];
        if known == key && subtree.count <= most {
            self.earn(depth, SAVED_STEP * subtree.steps);
            return Some(subtree.count);
        }
        self.outer.push(self.innermost);
        self.innermost = Open { key, depth, before: now };
        None
    }

    /// The subtree at `depth` has been searched.
    #[inline(always)]
    pub fn close(&mut self, depth: usize, now: Totals) {
        if self.innermost.depth == depth {
            self.store(now);
        }
    }

    #[inline(never)]
    fn store(&mut self, now: Totals) {
        let Some(outer) = self.outer.pop() else { return };
        let Open { key, depth, before } = std::mem::replace(&mut self.innermost, outer);
        let subtree = Totals { count: now.count - before.count, steps: now.steps - before.steps };
        self.earn(depth, subtree.steps);
        let len = self.entries.len();
        self.entries[key as usize & (len - 1)] = (key, subtree);
        self.stored += 1;
        if self.stored > 8 * len && len < MOST_ENTRIES {
            // One of the two copies of an entry is in its new place.
            self.entries.extend_from_within(..);
        }
    }

    fn earn(&mut self, depth: usize, credit: u64) {
        let account = &mut self.accounts[depth];
        account.credit = MOST_CREDIT.min(account.credit + credit);
    }
}

fn names(table: &Table) -> usize {
    table.names.last().map_or(0, |&name| name as usize + 1)
}

/// Bits that look random, and are different for each number.
fn scramble(number: u64) -> u64 {
    let round = |bits: u64, _| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (0..4).fold(number + 1, round);
    bits ^ bits >> 32
}
