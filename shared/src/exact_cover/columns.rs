//! The options of each item.
//!
//! A dead option stays in its lists, where skipping it costs far less than unlinking it would.

use super::table::Table;
use std::ops::Index;

pub struct Columns {
    /// Where each item's list starts and ends.
    spans: Vec<[u32; 2]>,
    options: Vec<u32>,
}

impl Columns {
    pub fn new(table: &Table) -> Self {
        let mut size = 0;
        let empty = |&length: &u32| {
            size += length;
            [size - length; 2]
        };
        let mut spans: Vec<[u32; 2]> = table.lengths.iter().map(empty).collect();
        let mut options = vec![0; size as usize];
        for option in 0..table.names.len() as u32 {
            for &item in table.items(option) {
                let [_, end] = &mut spans[item as usize];
                options[*end as usize] = option;
                *end += 1;
            }
        }
        Self { spans, options }
    }
}

impl Index<u32> for Columns {
    type Output = [u32];
    #[inline(always)]
    fn index(&self, item: u32) -> &[u32] {
        let [start, end] = self.spans[item as usize];
        &self.options[start as usize..end as usize]
    }
}
