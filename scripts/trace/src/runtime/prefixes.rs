//! Shows a search of `shared::backtrack` as the plain recursion that it stands for: one call for
//! each prefix. The library's own calls would not do, as it runs the last levels as loops.

use super::call::Call;
use super::track::{Frame, top};
use super::values::{Scalar, View};

/// The number of the name `item`.
const ITEM: u16 = 1;

pub struct Prefixes {
    search: usize,
    /// Each call borrows the frame beside it.
    open: Vec<(Call<'static>, *mut Frame<'static>)>,
}

impl Prefixes {
    pub fn new(search: usize) -> Self {
        Self { search, open: Vec::new() }
    }

    pub fn enter<T>(&mut self, prefix: &[T]) {
        self.shorten(prefix.len());
        let item = prefix.last().map(Scalar::of).filter(|item| *item != Scalar::None);
        if let Some((parent, item)) = top(self.search).zip(item) {
            parent.choose(0, ITEM, item);
        }
        let frame = Box::into_raw(Box::new(Frame::new(self.search, 1, 0, &Scalar::None)));
        // SAFETY: `shorten` frees the frame only after it has dropped the call.
        let entered = unsafe { &*frame };
        let (call, is_watched) = entered.enter(1, 0);
        if is_watched {
            entered.watch(
                &[View::Debug(&prefix.iter().map(Scalar::of).collect::<Vec<Scalar>>())],
                &[],
            );
        }
        self.open.push((call, frame));
    }

    fn shorten(&mut self, length: usize) {
        while self.open.len() > length {
            let Some((call, frame)) = self.open.pop() else { return };
            drop(call);
            // SAFETY: it came from a box, and its call is gone.
            drop(unsafe { Box::from_raw(frame) });
        }
    }
}

impl Drop for Prefixes {
    fn drop(&mut self) {
        self.shorten(0);
    }
}
