//! Which options of a table are still live, and how many each primary item has.
//!
//! Ruling an option out marks it, and notes it on a trail from which a choice is undone.

use super::choice::{Ranks, GROUP};
use super::columns::Columns;
use super::table::Table;

/// Added to the count of an item that is covered, so that it is never the least.
const COVERED: u32 = 1 << 31;
/// Copying counts back is quicker than undoing them one by one. This many may be kept for it.
const MOST_SAVED: usize = 1 << 18;

/// How far the search had come.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    /// The lengths of the two logs.
    pub trail: usize,
    scarce: usize,
    /// How much of `scarce` has been dealt with.
    followed: usize,
    /// How many primary items are left.
    pub uncovered: usize,
    /// Where the last copy of the counts ends in `saved`, and whether it is of this moment.
    saved: usize,
    is_saved: bool,
    /// Every item before this one is covered.
    first_uncovered: usize,
}

/// What to do when an item is left without options.
#[derive(Clone, Copy, PartialEq)]
enum OnEmpty {
    Stop,
    /// The option that is about to be chosen may cover the item.
    Continue,
}

/// The logs have room for all that they can hold.
pub struct State {
    columns: Columns,
    pub is_live: Vec<bool>,
    counts: Vec<u32>,
    /// The options that are ruled out.
    pub trail: Vec<u32>,
    /// The items whose count has fallen to one, and again when it has fallen to zero.
    scarce: Vec<u32>,
    saved: Vec<u32>,
    pub now: Mark,
    /// How many entries have been read in items' lists and counts.
    pub read: u64,
}

impl State {
    /// Every primary item of `table` has an option.
    pub fn new(table: &Table) -> Self {
        let (primary, options) = (table.primary, table.names.len());
        let mut counts = vec![COVERED; primary.next_multiple_of(GROUP)];
        counts[..primary].copy_from_slice(&table.lengths[..primary]);
        let mut scarce = vec![0; 2 * primary + 1];
        let mut now = Mark { uncovered: primary, ..Mark::default() };
        for item in (0..primary).filter(|&item| counts[item] == 1) {
            scarce[now.scarce] = item as u32;
            now.scarce += 1;
        }
        let (is_live, trail) = (vec![true; options], vec![0; options + 1]);
        let columns = Columns::new(table);
        Self { columns, is_live, counts, trail, scarce, saved: Vec::new(), now, read: 0 }
    }

    pub fn uncovered(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.counts.len() as u32).filter(|&item| self.counts[item as usize] < COVERED)
    }

    /// Takes the option of a branch, if one is given, and then every option that is forced. Gives
    /// the item that is left without options, if that is the end.
    #[inline(always)]
    pub fn advance(
        &mut self,
        table: &Table,
        choice: Option<u32>,
        chosen: &mut Vec<usize>,
    ) -> Result<(), u32> {
        if let Some(option) = choice {
            self.take(table, option, 0, chosen)?;
        }
        while let Some(item) = self.next_scarce() {
            let option = self.live_options(item).next().ok_or(item)?;
            self.is_live[option as usize] = false;
            self.trail[self.now.trail] = option;
            self.now.trail += 1;
            self.take(table, option, 1, chosen)?;
        }
        Ok(())
    }

    /// Covers the items of an option that is on the trail, and still has this `share` in their
    /// counts. Gives an item that lost its last option.
    #[inline(always)]
    fn take(
        &mut self,
        table: &Table,
        option: u32,
        share: u32,
        chosen: &mut Vec<usize>,
    ) -> Result<(), u32> {
        let (primary, secondary) = (table.primary_items(option), table.secondary_items(option));
        chosen.push(table.names[option as usize] as usize);
        self.now.uncovered -= primary.len();
        for &item in primary {
            self.counts[item as usize] += COVERED - share;
        }
        for &item in primary {
            if self.counts[item as usize] > COVERED {
                self.rule_out(table, item, OnEmpty::Stop)?;
            }
        }
        for &item in secondary {
            self.rule_out(table, item, OnEmpty::Stop)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn live_options(&mut self, item: u32) -> impl Iterator<Item = u32> + '_ {
        let (options, is_live) = (&self.columns[item], &self.is_live);
        self.read += options.len() as u64;
        options.iter().copied().filter(|&option| is_live[option as usize])
    }

    /// Moves the options of a primary item to the trail, where a branch finds them.
    #[inline(always)]
    pub fn open(&mut self, table: &Table, item: u32) {
        let _ = self.rule_out(table, item, OnEmpty::Continue);
    }

    /// Moves the live options of `item` to the trail, and lowers the counts. Gives the item at
    /// which it stopped.
    #[inline(always)]
    fn rule_out(&mut self, table: &Table, item: u32, on_empty: OnEmpty) -> Result<(), u32> {
        let (options, start) = (&self.columns[item], self.now.trail);
        let (trail, is_live, mut end) = (&mut self.trail[..], &mut self.is_live[..], start);
        for &option in options {
            trail[end] = option;
            end += usize::from(is_live[option as usize]);
        }
        self.read += options.len() as u64;
        let (counts, scarce, mut len) =
            (&mut self.counts[..], &mut self.scarce[..], self.now.scarce);
        let mut outcome = Ok(());
        for &option in &trail[start..end] {
            is_live[option as usize] = false;
            self.now.trail += 1;
            for &item in table.primary_items(option) {
                let count = counts[item as usize] - 1;
                counts[item as usize] = count;
                if count < 2 {
                    scarce[len] = item;
                    len += 1;
                    if count == 0 && on_empty == OnEmpty::Stop {
                        outcome = Err(item);
                    }
                }
            }
            outcome?;
        }
        self.now.scarce = len;
        Ok(())
    }

    /// The next uncovered item that has one option or none.
    #[inline(always)]
    fn next_scarce(&mut self) -> Option<u32> {
        while self.now.followed < self.now.scarce {
            let item = self.scarce[self.now.followed];
            self.now.followed += 1;
            if self.counts[item as usize] < COVERED {
                return Some(item);
            }
        }
        None
    }

    /// Some item is uncovered.
    #[inline(always)]
    pub fn first_uncovered(&mut self) -> u32 {
        while self.counts[self.now.first_uncovered] >= COVERED {
            self.now.first_uncovered += 1;
            self.read += 1;
        }
        self.now.first_uncovered as u32
    }

    /// The item to branch on. Some item is uncovered, and none is scarce.
    #[inline(always)]
    pub fn rarest(&mut self, ranks: &Ranks) -> u32 {
        let first = self.first_uncovered();
        let (item, read) = ranks.best(&self.counts, first as usize);
        self.read += read as u64 / 8;
        item as u32
    }

    /// Marks this moment, for [`Self::undo`].
    #[inline(always)]
    pub fn mark(&mut self) -> Mark {
        let len = self.counts.len();
        self.now.is_saved = len <= 2048 && self.now.saved + len <= MOST_SAVED;
        if self.now.is_saved {
            self.saved.truncate(self.now.saved);
            self.saved.extend_from_slice(&self.counts);
            self.now.saved += len;
        }
        self.now
    }

    /// Goes back to a branch, whose option `tried` was taken last.
    #[inline(always)]
    pub fn undo(&mut self, table: &Table, mark: Mark, tried: u32) {
        let (counts, is_live) = (&mut self.counts[..], &mut self.is_live[..]);
        let revived = &self.trail[mark.trail..self.now.trail];
        revived.iter().for_each(|&option| is_live[option as usize] = true);
        if mark.is_saved {
            counts.copy_from_slice(&self.saved[mark.saved - counts.len()..mark.saved]);
        } else {
            // An option that was live at the mark has only items that were uncovered.
            for &option in revived {
                for &item in table.primary_items(option) {
                    counts[item as usize] = (counts[item as usize] + 1) & !COVERED;
                }
            }
            for &item in table.primary_items(tried) {
                counts[item as usize] &= !COVERED;
            }
        }
        self.now = mark;
    }
}
