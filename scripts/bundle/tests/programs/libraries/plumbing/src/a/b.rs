use alloc::{string::String, vec, vec::Vec};

pub fn words() -> Vec<String> {
    vec![super::WORD.into(), crate::moved::NAME.into(), other::spelling().into()]
}
