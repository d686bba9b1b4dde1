//! `x.into_iter()` borrows an array before 2021, and a boxed slice before 2024.
//!
//! A trait in scope makes the method ambiguous on just those types. So such a call cannot compile,
//! and [`super::repair`] turns it into `x.iter()`.

use super::Move;
use crate::syntax::{Kind, Token, Tokens, fragment};

const ARRAY_TRAP: &str = "pub trait ArrayNeedsIterInThisEdition: Sized { fn into_iter(self) {} }\n\
                          impl<T, const N: usize> ArrayNeedsIterInThisEdition for [T; N] {}";
const BOX_TRAP: &str = "pub trait BoxNeedsIterInThisEdition: Sized { fn into_iter(self) {} }\n\
                        impl<T> BoxNeedsIterInThisEdition for Box<[T]> {}";
/// Edition 2021 passes over the standard method here, and finds this one.
const BOX_BY_VALUE: &str = "pub trait BoxIntoIter: IntoIterator + Sized {\n\
                            \tfn into_iter(self) -> Self::IntoIter { IntoIterator::into_iter(self) }\n\
                            }\n\
                            impl<T> BoxIntoIter for Box<[T]> {}";

/// Puts the traits in scope in `module` and the modules in it, wherever the method is called.
pub fn adapt(module: &mut Vec<Token>, step: &mut Move<'_>, has_boxes: bool) {
    let has_call = visit(module, step, has_boxes);
    let traits = [
        (step.enters(2021), ARRAY_TRAP),
        (step.enters(2024) && has_boxes, BOX_TRAP),
        (step.leaves(2024) && has_boxes, BOX_BY_VALUE),
    ];
    for (_, text) in traits.into_iter().filter(|&(is_wanted, _)| is_wanted && has_call) {
        let name = &fragment(text)[2].text;
        let import = format!("#[allow(unused)] use crate::editions::{name} as _;");
        module.push(Token::verbatim(import).after(" "));
        step.support.insert(text);
    }
}

/// Says whether there is a call outside the inner modules.
fn visit(tokens: &mut [Token], step: &mut Move<'_>, has_boxes: bool) -> bool {
    let mut has_call = false;
    for at in 0..tokens.len() {
        has_call |= tokens.reads(at, &[".", "into_iter", "("]);
        if tokens.is_module(at) {
            adapt(tokens[at].inner_mut(), step, has_boxes);
        } else if tokens[at].kind == Kind::Group {
            has_call |= visit(tokens[at].inner_mut(), step, has_boxes);
        }
    }
    has_call
}
