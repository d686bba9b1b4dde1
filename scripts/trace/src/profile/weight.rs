//! Tells from its syntax whether code is *light*: plain arithmetic, with no loop and no real call.
//!
//! Notes inside light code would cost more than the code, so its time goes to the line around it.
//! A wrong guess moves time to that line or slows the run, and does no other harm.

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, ExprMethodCall, Item, Macro};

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
        || LIGHT_CALLS.split(' ').any(|light: &str| light == name)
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
            }
            Expr::Call(call) => {
                let name =
                    if let Expr::Path(it) = &*call.func { it.path.segments.last() } else { None };
                self.is_heavy |=
                    !name.is_some_and(|it| is_light_call(&it.ident.to_string(), call.args.len()));
            }
            Expr::Break(_) | Expr::Return(_) | Expr::Try(_) => self.is_serial = true,
            Expr::Continue(jump) => self.is_serial |= jump.label.is_some(),
            _ => {}
        }
        visit::visit_expr(self, expression);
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

/// Finds out whether a statement, apart from its blocks, waits for another thread.
pub struct Waiting(pub bool);

impl Visit<'_> for Waiting {
    fn visit_expr_method_call(&mut self, call: &ExprMethodCall) {
        self.0 |= call.args.is_empty() && (call.method == "join" || call.method == "recv");
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let (Expr::Path(callee), Some(Expr::Closure(_))) = (&*call.func, call.args.first()) {
            self.0 |= callee.path.segments.last().is_some_and(|last| last.ident == "scope");
        }
        visit::visit_expr_call(self, call);
    }

    fn visit_block(&mut self, _: &Block) {}
}
