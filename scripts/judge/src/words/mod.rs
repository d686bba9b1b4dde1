//! All that this crate says, in English and in Korean.

mod faults;
mod reasons;

pub(crate) use faults::{Fault, Install};
pub(crate) use reasons::{Crash, Notice, Reason, Remark, Role};

/// The first words of `text`, on one line and safe to print.
pub(crate) fn summary(text: &str) -> String {
    const WIDTH: usize = 300;
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut line = lines.join(" / ");
    if let Some((cut, _)) = line.char_indices().nth(WIDTH) {
        line.replace_range(cut.., "…");
    }
    boj_files::printable(&line)
}
