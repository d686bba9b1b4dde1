//! What is left of a problem.

/// The options of a problem. Each has a primary item.
#[derive(Clone)]
pub struct Table {
    /// The items below this number are primary.
    pub primary: usize,
    /// How many options each item has.
    pub lengths: Vec<u32>,
    /// The number by which the user knows each option.
    pub names: Vec<u32>,
    /// The items of one option after another, each in increasing order.
    items: Vec<u32>,
    /// Where each option starts in `items`, and then where its secondary items do.
    starts: Vec<u32>,
}

impl Table {
    pub fn new(primary: usize, items: usize) -> Self {
        let lengths = vec![0; items];
        Self { primary, lengths, names: Vec::new(), items: Vec::new(), starts: vec![0] }
    }

    /// Adds an option, whose `items` are sorted.
    #[inline(always)]
    pub fn push(&mut self, name: u32, items: impl Iterator<Item = u32>) {
        let mut split = self.items.len() as u32;
        for item in items {
            self.items.push(item);
            self.lengths[item as usize] += 1;
            split += u32::from((item as usize) < self.primary);
        }
        self.starts.extend([split, self.items.len() as u32]);
        self.names.push(name);
    }

    /// What is left when only some options are live, and these hold only `uncovered` primary items.
    /// Items and options are numbered afresh, in their old order.
    pub fn restricted(&self, is_live: &[bool], uncovered: &[u32]) -> Self {
        const DROPPED: u32 = u32::MAX;
        const SHARED: u32 = u32::MAX;
        let (mut live, mut len) = (vec![0_u32; is_live.len() + 1], 0);
        for (option, &is_live) in is_live.iter().enumerate() {
            live[len] = option as u32;
            len += usize::from(is_live);
        }
        let (mut numbers, mut end, mut size) = (vec![0; self.lengths.len()], 0, 0);
        for &item in uncovered {
            numbers[item as usize] = end;
            end += 1;
        }
        // A secondary item forbids nothing if all its options start with the same primary item.
        for &option in &live[..len] {
            let owner = self.items(option)[0] + 1;
            for &item in self.secondary_items(option) {
                let seen = &mut numbers[item as usize];
                *seen = if *seen == 0 || *seen == owner { owner } else { SHARED };
            }
            size += self.items(option).len();
        }
        for number in &mut numbers[self.primary..] {
            let is_shared = *number == SHARED;
            *number = if is_shared { end } else { DROPPED };
            end += u32::from(is_shared);
        }
        let mut table = Self::new(uncovered.len(), end as usize);
        table.names.reserve(len);
        table.items.reserve(size);
        table.starts.reserve(2 * len);
        for &option in &live[..len] {
            let items = self.items(option).iter().map(|&item| numbers[item as usize]);
            table.push(self.names[option as usize], items.filter(|&item| item != DROPPED));
        }
        table
    }

    /// The number of items and options, plus the lengths of the options.
    pub fn size(&self) -> usize {
        self.lengths.len() + self.names.len() + self.items.len()
    }

    #[inline(always)]
    pub fn items(&self, option: u32) -> &[u32] {
        self.between(option, 0, 2)
    }

    #[inline(always)]
    pub fn primary_items(&self, option: u32) -> &[u32] {
        self.between(option, 0, 1)
    }

    #[inline(always)]
    pub fn secondary_items(&self, option: u32) -> &[u32] {
        self.between(option, 1, 2)
    }

    #[inline(always)]
    fn between(&self, option: u32, from: usize, to: usize) -> &[u32] {
        let starts = &self.starts[2 * option as usize..2 * option as usize + 3];
        &self.items[starts[from] as usize..starts[to] as usize]
    }
}
