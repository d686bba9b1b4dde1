//! Loads a validator's library, and passes its calls to an [`Input`]. All `unsafe` code is here.
//!
//! The library is the validator with the stand-in header or the kit, which both keep to the calls of
//! `kit::host`. Whatever else it does happens in a process of its own.

use std::ffi::c_void;
use std::path::Path;

use anyhow::Result;
use kit::host::{Answer, Call, Text, Verb};

use crate::model::{Id, Model};
use crate::pattern::Pattern;

pub enum Ask<'a> {
    Integer(Id, i128, i128),
    Real(Id, Real),
    Word(Id, Verb, &'a [u8]),
    Exact(&'a [u8]),
    Take(Id, &'a [u8]),
    AtEnd(Id),
    AtLineEnd(Id),
    End,
    Passed(u32),
    Failed(u32, &'a [u8]),
    NextTest,
}

pub enum Reply<'a> {
    Done,
    Integer(i128),
    Real(f64),
    Word(&'a [u8]),
}

pub struct Real {
    pub low: f64,
    pub high: f64,
    /// The fewest and the most after the point.
    pub digits: (i64, i64),
}

impl Real {
    /// The digits with which it is drawn, and its range in units of the last one.
    pub fn scaled(&self) -> (u32, i128, i128) {
        let ends = |digits: i64| {
            let unit = 10_i64.pow(digits as u32) as f64;
            let low = self.low.max(self.high.min(0.0) - 1e9).max(-1e18 / unit);
            let high = self.high.min(self.low.max(0.0) + 1e9).min(1e18 / unit);
            (digits as u32, (low * unit).ceil() as i128, (high * unit).floor() as i128)
        };
        let (fewest, most) = (self.digits.0.clamp(0, 18), self.digits.1.clamp(0, 18));
        let mut choices = (fewest.max(2)..most).map(ends);
        choices.find(|(_, low, high)| high - low >= 10).unwrap_or(ends(most))
    }
}

/// What a validator reads from: a text, or a drawing.
pub trait Input {
    fn model(&mut self) -> &mut Model;
    /// `None` stops the validator.
    fn answer(&mut self, ask: Ask<'_>) -> Option<Reply<'_>>;
}

/// The library is loaded anew each time, which resets the validator's global variables.
pub fn run<I: Input>(path: &Path, input: &mut I) -> Result<()> {
    // SAFETY: this is the signature in the header and in `stand_in.rs`, and `input` outlives the call.
    unsafe {
        let library = libloading::Library::new(path)?;
        let validate = library.get::<unsafe extern "C" fn(Answer, *mut c_void)>(b"boj_validate")?;
        validate(answer::<I>, std::ptr::from_mut(input).cast());
    }
    Ok(())
}

unsafe extern "C" fn answer<I: Input>(input: *mut c_void, call: *mut Call) -> bool {
    // SAFETY: `input` is the one that `run` gave, and the caller keeps `call` and its texts alive.
    let (input, call, name, text) = unsafe {
        (&mut *input.cast::<I>(), &mut *call, (*call).name.bytes(), (*call).text.bytes())
    };
    let mut site = || input.model().site(call.line, call.column, name);
    let (low, high) = (call.low, call.high);
    let ask = match call.verb {
        Verb::Signed => Ask::Integer(site(), low.into(), high.into()),
        Verb::Unsigned => Ask::Integer(site(), (low as u64).into(), (high as u64).into()),
        Verb::Real => Ask::Real(
            site(),
            Real { low: call.real_low, high: call.real_high, digits: (low, high) },
        ),
        Verb::Token | Verb::Line | Verb::Letter => Ask::Word(site(), call.verb, text),
        Verb::Exact => Ask::Exact(text),
        Verb::Take => Ask::Take(site(), text),
        Verb::AtEnd => Ask::AtEnd(site()),
        Verb::AtLineEnd => Ask::AtLineEnd(site()),
        Verb::End => Ask::End,
        Verb::Passed => Ask::Passed(call.line),
        Verb::Failed => Ask::Failed(call.line, text),
        Verb::NextTest => Ask::NextTest,
        Verb::Matches => {
            call.low = Pattern::parse(text).matches(&String::from_utf8_lossy(name)).into();
            return true;
        }
    };
    match input.answer(ask) {
        None => return false,
        Some(Reply::Done) => {}
        Some(Reply::Integer(value)) => call.low = value as i64,
        Some(Reply::Real(value)) => call.real_low = value,
        Some(Reply::Word(word)) => call.text = Text::new(word),
    }
    true
}
