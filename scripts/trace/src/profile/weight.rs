//! Tells from its syntax whether code is *light*: plain arithmetic, with no loop and no real call.
//!
//! Notes inside light code would cost more than the code, so its time goes to the line around it.
//! A wrong guess moves time to that line or slows the run, and does no other harm.

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item, Macro};

use crate::source::walk::{is_in, last_name};

const LIGHT_CALLS: &str = "abs abs_diff as_bytes chunks chunks_exact cmp copied count_ones \
    enumerate get_unchecked get_unchecked_mut is_empty is_none is_some iter iter_mut leading_zeros \
    len partial_cmp pow powi rem_euclid rev signum skip sqrt step_by swap take then then_with \
    total_cmp trailing_zeros unwrap unwrap_or windows zip";
const LIGHT_PREFIXES: [&str; 4] = ["checked_", "is_ascii", "saturating_", "wrapping_"];
const LIGHT_MACROS: [&str; 5] = ["assert", "debug_assert", "matches", "panic", "unreachable"];

#[derive(Default)]
pub struct Weight {
    pub is_heavy: bool,
    /// It divides or jumps, so a loop around it would not be vectorised anyway.
    pub is_serial: bool,
    /// Apart from its blocks, it waits for another thread.
    pub waits: bool,
}

impl Weight {
    pub fn of(expression: &Expr) -> Self {
        let mut weight = Self::default();
        weight.visit_expr(expression);
        weight
    }

    pub fn of_block(block: &Block) -> Self {
        let mut weight = Self::default();
        weight.visit_block(block);
        weight
    }
}

fn is_light_call(name: &str, arguments: usize) -> bool {
    // A capital marks a variant or a tuple struct. With no argument, `min` reads a whole iterator.
    name.starts_with(char::is_uppercase)
        || matches!(name, "min" | "max") && arguments > 0
        || is_in(LIGHT_CALLS, name)
        || LIGHT_PREFIXES.iter().any(|prefix: &&str| name.starts_with(prefix))
}

impl Visit<'_> for Weight {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) | Expr::Repeat(_) => {
                self.is_heavy = true;
            }
            Expr::MethodCall(call) => {
                self.is_heavy |= !is_light_call(&call.method.to_string(), call.args.len());
                self.waits |=
                    call.args.is_empty() && (call.method == "join" || call.method == "recv");
            }
            Expr::Call(call) => {
                let name = if let Expr::Path(it) = &*call.func {
                    last_name(&it.path)
                } else {
                    String::new()
                };
                self.is_heavy |= !is_light_call(&name, call.args.len());
                self.waits |=
                    name == "scope" && matches!(call.args.first(), Some(Expr::Closure(_)));
            }
            Expr::Break(_) | Expr::Return(_) | Expr::Try(_) => self.is_serial = true,
            Expr::Continue(jump) => self.is_serial |= jump.label.is_some(),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_block(&mut self, block: &Block) {
        let waits = self.waits;
        visit::visit_block(self, block);
        self.waits = waits;
    }

    fn visit_bin_op(&mut self, operator: &BinOp) {
        self.is_serial |= matches!(
            operator,
            BinOp::Div(_) | BinOp::DivAssign(_) | BinOp::Rem(_) | BinOp::RemAssign(_)
        );
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.is_heavy |= !LIGHT_MACROS.iter().any(|name: &&str| call.path.is_ident(name));
    }

    fn visit_item(&mut self, _: &Item) {
        self.is_heavy = true;
    }
}
