//! Finds where a function that returns nothing records an answer.
//!
//! That is a branch which makes no recursive call, and which prints, or changes something that
//! outlives the call, as in `if row == n { *count += 1; return; }`.

use std::collections::HashSet;

use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, FnArg, Stmt, Type};

use super::edits::Edits;
use super::graph::Member;
use super::walk::{bindings, is_in, name_of, range, root};

const PRINTS: [&str; 4] = ["print", "println", "write", "writeln"];
const UNDOES: &str = "pop pop_back remove clear truncate swap reverse";

/// Marks the results of `member`, and adds its "best so far" variables to `best`. Returns
/// whether it has any.
pub fn mark(member: &Member<'_>, search: usize, best: &mut Vec<String>, edits: &mut Edits) -> bool {
    let Member { function, calls, .. } = member;
    let mut state = State::default();
    for parameter in &function.signature.inputs {
        let FnArg::Typed(typed) = parameter else { continue };
        if !matches!(*typed.ty, Type::Reference(_)) {
            state.locals.extend(bindings(&typed.pat));
        }
    }
    state.visit_block(&function.body);
    let mut marker = Marker { search, calls, best, edits, state, in_loop: false, count: 0 };
    marker.visit_block(&function.body);
    if marker.count == 0 {
        // With no such branch, every call may be an answer, as in a list of subsets.
        let is_answer = |statement: &&Stmt| marker.adds(statement) && !marker.recurses(statement);
        if let Some(statement) = function.body.stmts.iter().find(is_answer) {
            marker.edits.insert(range(statement).start, marker.result());
        }
    }
    marker.count > 0
}

fn text(expression: &Expr) -> String {
    expression.to_token_stream().to_string().replace(' ', "")
}

#[derive(Default)]
struct State {
    /// Variables that end with the call.
    locals: HashSet<String>,
    /// Places that are changed back, such as a path that is pushed and popped.
    undone: HashSet<String>,
}

impl Visit<'_> for State {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_local(&mut self, local: &syn::Local) {
        let value = local.init.as_ref().map(|init| text(&init.expr)).unwrap_or_default();
        if !["&mut", "_mut(", "lock("].iter().any(|borrow| value.contains(borrow)) {
            self.locals.extend(bindings(&local.pat));
        }
        visit::visit_local(self, local);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Binary(it) if matches!(it.op, BinOp::SubAssign(_) | BinOp::BitXorAssign(_)) => {
                self.undone.insert(text(&it.left));
            }
            Expr::Assign(it) if ["false", "0"].contains(&&*text(&it.right)) => {
                self.undone.extend(matches!(*it.left, Expr::Index(_)).then(|| text(&it.left)));
            }
            Expr::MethodCall(it) if is_in(UNDOES, &it.method.to_string()) => {
                self.undone.insert(text(&it.receiver));
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}

struct Marker<'a> {
    search: usize,
    calls: &'a [usize],
    best: &'a mut Vec<String>,
    edits: &'a mut Edits,
    state: State,
    /// Whether this is in a loop that makes recursive calls.
    in_loop: bool,
    count: usize,
}

impl Marker<'_> {
    fn result(&self) -> String {
        format!("crate::§trace::result({});", self.search)
    }

    fn recurses(&self, node: &impl Spanned) -> bool {
        let range = range(node);
        self.calls.iter().any(|call| range.contains(call))
    }

    fn outlives(&self, place: &Expr) -> bool {
        !name_of(root(place)).is_some_and(|name| self.state.locals.contains(&name))
            && !self.state.undone.contains(&text(place))
    }

    /// Whether `statement` prints or adds to something, whatever else is the case.
    fn adds(&self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Expr(Expr::Assign(_) | Expr::Call(_) | Expr::If(_), _) => false,
            Stmt::Expr(Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_), _) => false,
            _ => self.acts(statement, false),
        }
    }

    /// Whether `statement` has a lasting effect. A condition within it counts only `in_loop`.
    fn acts(&self, statement: &Stmt, in_loop: bool) -> bool {
        match statement {
            Stmt::Expr(expression, _) => self.has_effect(expression, in_loop),
            Stmt::Macro(it) => PRINTS.iter().any(|name| it.mac.path.is_ident(name)),
            Stmt::Local(_) | Stmt::Item(_) => false,
        }
    }

    fn has_effect(&self, expression: &Expr, in_loop: bool) -> bool {
        let any = |block: &Block, in_loop| block.stmts.iter().any(|it| self.acts(it, in_loop));
        match expression {
            Expr::Assign(it) if text(&it.left) == "_" => self.has_effect(&it.right, in_loop),
            Expr::Assign(it) => self.outlives(&it.left),
            Expr::Binary(it) => matches!(it.op, BinOp::AddAssign(_)) && self.outlives(&it.left),
            Expr::MethodCall(it) => {
                self.outlives(&it.receiver) || text(expression).contains("print")
            }
            Expr::Call(it) => name_of(&it.func).is_none_or(|name| name != "Ok" && name != "Err"),
            Expr::Macro(it) => PRINTS.iter().any(|name| it.mac.path.is_ident(name)),
            Expr::Return(it) => it.expr.as_ref().is_some_and(|it| self.has_effect(it, in_loop)),
            Expr::Try(it) => self.has_effect(&it.expr, in_loop),
            Expr::Block(it) => any(&it.block, in_loop),
            Expr::Unsafe(it) => any(&it.block, in_loop),
            Expr::ForLoop(it) => any(&it.body, true),
            Expr::While(it) => any(&it.body, true),
            Expr::If(it) => in_loop && any(&it.then_branch, true),
            _ => false,
        }
    }

    /// Marks `statements`, which are one branch. `is_base_case` tells that another one recurses.
    fn branch(&mut self, statements: &[Stmt], is_base_case: bool) {
        let is_plain = !statements.iter().any(|statement| self.recurses(statement));
        let may_answer = is_plain && (!self.in_loop || is_base_case || jumps(statements));
        if may_answer {
            let known = self.count;
            for statement in statements {
                self.assignments(statement);
            }
            if self.count > known {
                return;
            }
            if let Some(statement) = statements.iter().find(|it| self.acts(it, false)) {
                self.count += 1;
                return self.edits.insert(range(statement).start, self.result());
            }
        }
        self.statements(statements);
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for (index, statement) in statements.iter().enumerate() {
            self.visit_stmt(statement);
            // What follows `if more { recurse(); return; }` is its other branch.
            if let Stmt::Expr(Expr::If(guard), _) = statement {
                if self.recurses(&guard.then_branch) && jumps(&guard.then_branch.stmts) {
                    return self.branch(&statements[index + 1..], true);
                }
            }
        }
    }

    fn assignments(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(Expr::Assign(assignment), _) => self.assignment(assignment),
            Stmt::Expr(Expr::Unsafe(inner), _) => {
                inner.block.stmts.iter().for_each(|statement| self.assignments(statement));
            }
            _ => {}
        }
    }

    /// Follows the value of a "best so far" variable. There is room for two.
    fn assignment(&mut self, assignment: &syn::ExprAssign) {
        let place = text(&assignment.left);
        let is_simple = place != "_" && !place.contains(['[', '(', ',']);
        let name = place.trim_start_matches('*').to_owned();
        let slot = self.best.iter().position(|known| *known == name).unwrap_or(self.best.len());
        if !is_simple || !self.outlives(&assignment.left) || slot >= 2 {
            return;
        }
        self.best.extend((slot == self.best.len()).then_some(name));
        self.count += 1;
        let (search, value) = (self.search, format!("crate::§trace::Scalar::of(&{place})"));
        let after = format!("; crate::§trace::improve({search}, {slot}, §before, {value}) }}");
        self.edits.wrap(range(assignment), format!("{{ let §before = {value}; "), after);
    }

    fn looping(&mut self, body: &Block) {
        if self.recurses(body) {
            let outer = std::mem::replace(&mut self.in_loop, true);
            self.visit_block(body);
            self.in_loop = outer;
        }
    }
}

fn jumps(statements: &[Stmt]) -> bool {
    let last = statements.last();
    matches!(last, Some(Stmt::Expr(Expr::Return(_) | Expr::Continue(_) | Expr::Break(_), _)))
}

impl Visit<'_> for Marker<'_> {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_block(&mut self, block: &Block) {
        self.statements(&block.stmts);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Closure(_) => {}
            Expr::ForLoop(it) => self.looping(&it.body),
            Expr::While(it) => self.looping(&it.body),
            Expr::Loop(it) => self.looping(&it.body),
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_expr_if(&mut self, it: &syn::ExprIf) {
        let is_base_case = self.recurses(it);
        self.branch(&it.then_branch.stmts, is_base_case);
        match it.else_branch.as_ref().map(|branch| &*branch.1) {
            Some(Expr::Block(other)) => self.branch(&other.block.stmts, is_base_case),
            Some(other) => self.visit_expr(other),
            None => {}
        }
    }

    fn visit_expr_match(&mut self, it: &syn::ExprMatch) {
        let is_base_case = self.recurses(it);
        for arm in &it.arms {
            match &*arm.body {
                Expr::Block(body) => self.branch(&body.block.stmts, is_base_case),
                body if is_base_case && !self.recurses(body) && self.has_effect(body, false) => {
                    self.count += 1;
                    self.edits.wrap(range(body), format!("{{ {}", self.result()), "}");
                }
                body => self.visit_expr(body),
            }
        }
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        if let Some(Expr::Block(other)) = init.diverge.as_ref().map(|other| &*other.1) {
            self.branch(&other.block.stmts, true);
        }
    }

    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        let value = text(&assignment.right);
        if (value.contains("max(") || value.contains("min(")) && !self.recurses(assignment) {
            self.assignment(assignment);
        }
    }
}
