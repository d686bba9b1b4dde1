//! Numbers and text, written without std's formatting where that is faster.

use super::{Output, Writable};
use std::io::Write;

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, output: &mut Output<impl Write>) {
                self.write_and(b"", output);
            }

            #[inline(always)]
            fn write_and(&self, end: &[u8], output: &mut Output<impl Write>) {
                let size = self.abs_diff(0) as u64;
                if self.abs_diff(0) as u128 > u128::from(size) {
                    return self.to_string().write_and(end, output);
                }
                let negative = (Self::MIN != 0).then_some(*self < Self::default());
                while !output.buffer.try_number(negative, size, end) {
                    output.buffer.make_room(&mut output.writer);
                }
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! displayed {
    ($($type:ty)*) => {$(
        impl Writable for $type {
            fn write_to(&self, output: &mut Output<impl Write>) {
                write!(output, "{self}").expect("only a `Display` implementation can fail");
            }
        }
    )*};
}
displayed!(f32 f64 bool std::fmt::Arguments<'_>);

impl Writable for str {
    #[inline]
    fn write_to(&self, output: &mut Output<impl Write>) {
        output.bytes(self.as_bytes());
    }
}

impl Writable for String {
    fn write_to(&self, output: &mut Output<impl Write>) {
        output.bytes(self.as_bytes());
    }
}

impl Writable for char {
    #[inline]
    fn write_to(&self, output: &mut Output<impl Write>) {
        if self.is_ascii() {
            output.bytes(&[*self as u8])
        } else {
            output.write(self.to_string())
        }
    }
}
