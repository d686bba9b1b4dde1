use alloc::{string::String, vec, vec::Vec};

pub fn words() -> Vec<String> {
    vec![super::WORD.into(), crate::moved::NAME.into(), other::spelling().into()]
}

macro_rules! define {
    ($name:ident) => {
        #[macro_export]
        macro_rules! $name {
            () => {
                "defined by a macro"
            };
        }
    };
}
define!(generated);
