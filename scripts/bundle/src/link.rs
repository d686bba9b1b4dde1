//! Points paths at the modules that the crates have become.

use crate::load::Program;
use crate::syntax::{Tokens, each_list_mut};

pub fn link(program: &mut Program) {
    for library in &mut program.crates[1..] {
        let Some(root) = &mut library.root else { continue };
        each_list_mut(root.inner_mut(), &mut |tokens| {
            for at in 0..tokens.len() {
                if tokens.reads(at, &["crate", "::"]) {
                    tokens[at].append(&format!("::{}", library.module));
                }
            }
        });
    }
}
