pub mod b;

pub(crate) const WORD: &str = "a";
