//! Chooses among the values that a law allows.

use super::Drawing;
use crate::model::{Id, LETTER, PARTS, Role, Style};
use crate::noise::Noise;

/// A range that is never empty.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub fn width(self) -> i128 {
        self.high - self.low + 1
    }

    pub fn simplest(self) -> i128 {
        0.clamp(self.low, self.high)
    }

    /// Its part between the two, or else its nearest value.
    pub fn within(self, low: i128, high: i128) -> Self {
        let low = low.clamp(self.low, self.high);
        Self { low, high: high.clamp(low, self.high) }
    }

    /// One of `count` equal parts.
    pub fn slice(self, index: i128, count: i128) -> Self {
        let start = |index: i128| self.low + index * self.width() / count;
        self.within(start(index), start(index + 1) - 1)
    }

    pub fn random(self, noise: Noise) -> i128 {
        self.low + noise.below(self.width())
    }
}

impl Drawing<'_> {
    pub(super) fn by_style(&mut self, id: Id, span: Span, noise: Noise) -> i128 {
        let (place, style) = (&self.model.places[id], self.plan[id].style);
        let Span { low, high } = span;
        match style {
            Style::Probe if place.role == Role::Size => {
                span.slice(1, 2).within(1, high).random(noise)
            }
            Style::Probe if high >= 3 && id % PARTS != LETTER && !place.is_word => {
                span.within(1, high).random(noise)
            }
            Style::High => high,
            Style::Low => low,
            Style::NearHigh => span.slice(63, 64).random(noise),
            Style::NearLow => span.slice(0, 64).random(noise),
            Style::MostlyHigh if noise.0 % 8 > 0 => high,
            Style::MostlyLow if noise.0 % 8 > 0 => low,
            Style::Equal => span.slice(1, 3).random(self.noises(id).1),
            Style::Extremes => *noise
                .pick(&[low, low, low + 1, span.simplest(), high - 1, high, high])
                .clamp(&low, &high),
            Style::Magnitudes => {
                let reach =
                    span.width() >> noise.and(0).below(i128::from(span.width().ilog2()) + 1);
                span.within(span.simplest() - reach, span.simplest() + reach).random(noise)
            }
            Style::Rising | Style::Falling => {
                // An earlier run only has to count.
                let Some((count, width)) = self.extent(id) else { return span.random(noise) };
                let (index, (row, column)) = (self.made.tracks[id].block.index, self.cell(id));
                let is_grid =
                    width > 4 && count >= 4 * width && count % width == 0 && row < count / width;
                let (step, steps) = if is_grid && index >= row * width {
                    (row + column, count / width + width - 1)
                } else {
                    (index, count)
                };
                span.slice(if style == Style::Rising { step } else { steps - 1 - step }, steps)
                    .random(noise)
            }
            Style::Probe | Style::Random | Style::MostlyHigh | Style::MostlyLow => {
                span.random(noise)
            }
        }
    }
}
