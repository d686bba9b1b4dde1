//! Values laid out as an input file has them.

use std::fmt::{Display, Write};

/// The items with one space between them, and a line end.
///
/// ```
/// assert_eq!(kit::line([3, -1]) + &kit::line(["a"]), "3 -1\na\n");
/// ```
pub fn line(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let gap = if index == 0 { "" } else { " " };
        text.write_fmt(format_args!("{gap}{item}")).expect("a String takes any text");
    }
    text + "\n"
}

/// One [`line()`] for each row.
///
/// ```
/// assert_eq!(kit::lines([[1, 2], [3, 4]]), "1 2\n3 4\n");
/// ```
pub fn lines(rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>) -> String {
    rows.into_iter().map(line).collect()
}
