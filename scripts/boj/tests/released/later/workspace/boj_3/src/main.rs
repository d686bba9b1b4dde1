//! Uses what `shared` has gained: `lean`, `Bitset` and exact cover.

use std::io::{Read, Write};
use std::ops::ControlFlow;

use shared::bitset::Bitset;
use shared::exact_cover::{Error, ExactCover};
use shared::lean::{ByteString, Index1, Input, Output, Readable, Writable};

struct Count(usize);

impl Readable for Count {
    fn read_from(input: &mut Input<impl Read>) -> Self {
        Self(input.counted_vec::<u8>().len())
    }
}

impl Writable for Count {
    fn write_to(&self, output: &mut Output<impl Write>) {
        output.write(self.0);
    }
}

fn bitsets() {
    let (mut set, full) = (Bitset::new(200), Bitset::full(200));
    set.insert(0);
    set.or_shl(70);
    set.or_shr(1);
    assert!(set.iter().eq([0, 69, 70]) && set.contains(69) && !set.is_empty());
    assert_eq!((set.len(), set.capacity(), set.len_in(1..70)), (3, 200, 1));
    assert_eq!((set.lowest(), set.highest()), (Some(0), Some(70)));
    assert_eq!((set.next_from(1), set.previous_from(68)), (Some(69), Some(0)));
    assert!(set.is_subset(&full) && set.is_disjoint(&!&set) && set.intersection_len(&full) == 3);
    assert!(&(&set | &full) - &(&set ^ &full) == &set & &full && &(&set << 9) >> 9 == set);

    let mut other = set.clone();
    other.clear();
    other.or_shl_from(&set, 2);
    other.or_shr_from(&set, 69);
    other.insert_range(10..13);
    other.remove_range(71..);
    other.toggle_range(..=1);
    other.toggle(11);
    other.remove(12);
    other.extend([5]);
    assert_eq!(other.pop_lowest(), Some(2));
    other |= &set;
    other -= &set;
    other ^= &set;
    other &= &full;
    other <<= 1;
    other >>= 1;
    other.sweep(&[set], [0], |word, mask, _| (word & !mask, 0));
    assert_eq!(Vec::from_iter(&other), [5, 10]);
}

fn exact_cover() -> Result<(), Error> {
    let mut cover = ExactCover::new(2, 1)?;
    for option in [vec![0, 2], vec![1, 2], vec![1], vec![0, 1]] {
        cover.add_option(option)?;
    }
    let mut seen = 0;
    cover.for_each(|_| seen += 1);
    assert!(seen == 2 && cover.count() == 2 && cover.solve().is_some());
    assert!(cover.try_for_each(|_| ControlFlow::Break(())).is_break());
    assert!(cover.add_option([3]).is_err());
    Ok(())
}

fn main() {
    bitsets();
    exact_cover().unwrap();
    let (shared::Index1(first), shared::ByteString(_)) = shared::Input::new(&b"1 a"[..]).read();
    assert_eq!(Input::new(&b"7\n"[..]).try_line(), Some("7"));

    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (Index1(index), ByteString(word), count): (_, _, Count) = input.read();
    assert_eq!((input.try_read::<u8>(), first), (None, 0));
    output.lines([index]);
    output.byte_grid(&[word]);
    output.line(count);
    output.flush_and_exit();
}
