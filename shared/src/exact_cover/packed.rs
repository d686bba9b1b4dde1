//! The search of a small table. An option is one word, with a bit for each of its items and its
//! own number above them. A choice keeps the words that share no item with it, in a new and
//! shorter list, so there is nothing to undo. Each call covers an item, so at most 64 are nested.

use super::path::Path;
use super::scan::{Row, Scan, GROUP};
use super::table::Table;
use std::mem::take;
use std::ops::ControlFlow;

/// Fills a list's last group. It clashes with every choice.
const PADDING: u64 = !0;
/// A list of this length is not shortened any further.
const SHORT: usize = 3 * GROUP;

/// Whether the options fit in words, and reading all of them at each step beats following lists.
pub fn suits(table: &Table) -> bool {
    let (items, options) = (table.lengths.len(), table.names.len());
    let clashes = |option: usize| -> usize {
        table.items(option as u32).iter().map(|&item| table.lengths[item as usize] as usize).sum()
    };
    // A choice that rules out few of the options is cheap for the sparse search alone.
    items < 64
        && options <= 1 << (64 - items).min(16)
        && (0..options).all(|option| options <= 16 * (clashes(option) + 8))
}

pub fn search(table: &Table, path: &mut Path<'_>, scan: impl Scan) -> ControlFlow<()> {
    let (shift, options) = (table.lengths.len(), table.names.len());
    let mut rows = vec![Row([0; 64]); options];
    let mut words = vec![PADDING; options.next_multiple_of(GROUP)];
    for (option, row) in rows.iter_mut().enumerate() {
        table.primary_items(option as u32).iter().for_each(|&item| row.0[item as usize] = 1);
        let number = (option as u64) << shift;
        words[option] =
            table.items(option as u32).iter().fold(number, |word, item| word | 1 << item);
    }
    // A branch's choices and the list after one of them are together no longer than its own list,
    // but for padding.
    let needed = (words.len() + 2 * GROUP) * (table.primary + 1);
    let mut room = if path.room.len() < needed { vec![0; needed] } else { take(&mut path.room) };
    let (primary, items) = ((1 << table.primary) - 1, (1 << shift) - 1);
    let names = &table.names;
    let mut search = Search { scan, rows, names, shift, items, path };
    let item = scan.run(
        #[inline(always)]
        || search.rarest(&words[..options], primary),
    );
    search.branch(item, &words, options, 0, primary, &mut room)?;
    path.room = room;
    ControlFlow::Continue(())
}

struct Search<'a, 'b, S> {
    scan: S,
    rows: Vec<Row>,
    names: &'a [u32],
    /// Where an option's number starts in its word.
    shift: usize,
    items: u64,
    path: &'a mut Path<'b>,
}

impl<S: Scan> Search<'_, '_, S> {
    /// Tries each option of `item`, a bit. The first `len` words are options, those that clash with
    /// `taken` are dead, and each of the `uncovered` items is in some live one.
    #[inline(always)]
    fn branch(
        &mut self,
        item: u64,
        words: &[u64],
        len: usize,
        taken: u64,
        uncovered: u64,
        room: &mut [u64],
    ) -> ControlFlow<()> {
        self.scan.run(
            #[inline(always)]
            || {
                let found = self.scan.select(words, taken, item, room) - (words.len() - len);
                let (choices, room) = room.split_at_mut(found);
                let depth = self.path.chosen.len();
                self.path.steps += found as u64;
                for &choice in &*choices {
                    self.choose(choice, words, taken, uncovered, room)?;
                    self.path.chosen.truncate(depth);
                }
                ControlFlow::Continue(())
            },
        )
    }

    #[inline(always)]
    fn rarest(&self, words: &[u64], uncovered: u64) -> u64 {
        let rows = words.iter().map(|&word| &self.rows[(word >> self.shift) as usize]);
        1 << self.scan.rarest(rows).unwrap_or_else(|| {
            let holders = |item: &usize| words.iter().filter(|&word| word >> item & 1 == 1).count();
            (0..64).filter(|item| uncovered >> item & 1 == 1).min_by_key(holders).unwrap_or(0)
        })
    }

    /// Makes a choice, and all that it forces, before it pays for a shorter list.
    #[inline(always)]
    fn choose(
        &mut self,
        mut choice: u64,
        words: &[u64],
        mut taken: u64,
        mut uncovered: u64,
        room: &mut [u64],
    ) -> ControlFlow<()> {
        loop {
            self.path.chosen.push(self.names[(choice >> self.shift) as usize] as usize);
            taken |= choice & self.items;
            uncovered &= !choice;
            if uncovered == 0 {
                return self.path.finish();
            }
            if uncovered & (uncovered - 1) == 0 {
                let len = self.scan.select(words, taken, 0, room);
                let options = room[..len].iter().map(|&word| (word >> self.shift) as u32);
                return self.path.finish_with(options, self.names);
            }
            let (once, twice) = self.scan.survey(words, taken);
            if uncovered & !once != 0 {
                return ControlFlow::Continue(());
            }
            let forced = uncovered & !twice;
            if forced == 0 {
                break;
            }
            choice = self.scan.only(words, taken, forced & forced.wrapping_neg());
        }
        if words.len() <= SHORT {
            // So few options are not worth counting.
            let first = uncovered & uncovered.wrapping_neg();
            return self.branch(first, words, words.len(), taken, uncovered, room);
        }
        if self.path.recall() {
            return ControlFlow::Continue(());
        }
        let (len, depth) = (self.scan.select(words, taken, 0, room), self.path.chosen.len());
        room[len..len + GROUP].fill(PADDING);
        let (words, room) = room.split_at_mut(len.next_multiple_of(GROUP));
        self.branch(self.rarest(&words[..len], uncovered), words, len, 0, uncovered, room)?;
        self.path.remember(depth);
        ControlFlow::Continue(())
    }
}
