//! Makes the user's statements, loops and functions note their sites.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Item, Pat, Stmt};

use super::Kind;
use super::weight::Weight;
use crate::source::Origin;
use crate::source::edits::Edits;
use crate::source::find::Function;
use crate::source::walk::{inside, line_of, range};

const RUNTIME: &str = "crate::§trace";

pub struct Marker<'a> {
    pub edits: &'a mut Edits,
    pub sites: Vec<(usize, Kind)>,
    pub origin: Origin<'a>,
    /// The lines of the functions and closures that may call themselves.
    pub recursive: Vec<usize>,
    /// The line on which the statement being visited begins.
    pub statement: usize,
}

impl Marker<'_> {
    fn site(&mut self, line: usize, kind: Kind) -> usize {
        self.sites.push((line, kind));
        self.sites.len() - 1
    }

    fn within(&mut self, statement: usize, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.statement, statement);
        visit(self);
        self.statement = outer;
    }

    /// The statement that makes the caller's site return when a function or a closure does.
    fn frame(&mut self, line: usize, name: Option<String>) -> String {
        let site = self.recursive.contains(&line).then(|| self.site(line, Kind::Recursion(name)));
        let count = site.map(|site: usize| format!("{RUNTIME}::recurse({site}, &§caller);"));
        format!("let §caller = {RUNTIME}::enter(); {}", count.unwrap_or_default())
    }

    /// Notes that the code from here on is `node`, which has a line of its own.
    fn note(&mut self, node: &impl Spanned, weight: &Weight) -> String {
        let site = self.site(line_of(node), if weight.waits { Kind::Wait } else { Kind::Code });
        format!("{RUNTIME}::at({site});")
    }

    pub fn function(&mut self, function: &Function) {
        if function.signature.constness.is_none() && Weight::of_block(&function.body).is_heavy {
            let frame = self.frame(function.line(), Some(function.name.clone()));
            self.edits.insert(inside(&function.body).start, frame);
            self.visit_block(&function.body);
        }
    }

    /// An expression that is no statement, but has a line of its own.
    fn branch(&mut self, expression: &Expr) {
        let weight = Weight::of(expression);
        if matches!(expression, Expr::Block(_)) {
            self.visit_expr(expression);
        } else if weight.is_heavy {
            let note = self.note(expression, &weight);
            self.edits.wrap(range(expression), format!("{{ {note} "), "}");
            self.within(line_of(expression), |this: &mut Self| this.visit_expr(expression));
        }
    }

    /// `head` is what a `for` runs over, or the condition of a `while`.
    fn repetition(&mut self, whole: &Expr, head: Option<&Expr>, body: &Block) {
        let (site, start) = (self.site(line_of(whole), Kind::Code), inside(body).start);
        let (weight, is_for) = (Weight::of_block(body), matches!(whole, Expr::ForLoop(_)));
        let has_heavy_head = head.is_some_and(|head: &Expr| Weight::of(head).is_heavy);
        let mut around = |before: &str, after: &str| {
            self.edits.wrap(range(whole), format!("{{ let mut §rounds = {before}; "), after);
        };
        let round = if !weight.is_heavy && is_for && !weight.is_serial {
            // The optimiser can work this count out, and still vectorise the loop.
            around("0u64", &format!(" {RUNTIME}::add_rounds({site}, §rounds) }}"));
            "§rounds += 1;".to_owned()
        } else if !weight.is_heavy && !has_heavy_head {
            // No round waits for the one before to reach memory.
            around(&format!("{RUNTIME}::rounds({site})"), "}");
            format!("§rounds += 1; {RUNTIME}::set_rounds({site}, §rounds);")
        } else {
            format!("{RUNTIME}::add_rounds({site}, 1);")
        };
        self.edits.insert(start, round);
        head.into_iter().for_each(|head: &Expr| self.visit_expr(head));
        if weight.is_heavy {
            // The next item of an iterator may take long to find.
            if has_heavy_head || is_for && !matches!(head, Some(Expr::Range(_))) {
                self.edits.insert(start, format!("let §head = {RUNTIME}::back_to({site});"));
            }
            self.visit_block(body);
        }
    }

    /// Counts a static from `offset` on, which is in a function that can name it.
    pub fn global(&mut self, item: &Item, offset: usize) {
        let Item::Static(item) = item else { return };
        let line = line_of(&item.ident);
        if (self.origin)(line).is_some() && !is_conditional(&item.attrs) {
            let (site, name) = (self.site(line, Kind::Static), &item.ident);
            self.edits.insert(offset, format!("{RUNTIME}::global({site}, &raw const {name});"));
        }
    }

    /// Counts a variable that may be large.
    fn array(&mut self, local: &syn::Local, whole: Range<usize>) {
        let pattern = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat };
        let (Pat::Ident(variable), Some(value)) = (pattern, &local.init) else { return };
        if matches!(*value.expr, Expr::Repeat(_) | Expr::Struct(_)) && !is_conditional(&local.attrs)
        {
            let (site, name) = (self.site(line_of(variable), Kind::Array), &variable.ident);
            self.edits.insert(whole.end, format!("{RUNTIME}::array({site}, &{name});"));
        }
    }
}

fn is_conditional(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute: &syn::Attribute| attribute.path().is_ident("cfg"))
}

impl Visit<'_> for Marker<'_> {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let whole = range(statement);
        match statement {
            Stmt::Item(item) => return self.global(item, whole.end),
            // A stray `;` has no place of its own.
            Stmt::Expr(Expr::Verbatim(_), _) => return,
            _ => {}
        }
        let mut weight = Weight::default();
        weight.visit_stmt(statement);
        let note = self.note(statement, &weight);
        self.edits.insert(whole.start, note);
        if weight.is_heavy {
            self.within(line_of(statement), |this: &mut Self| visit::visit_stmt(this, statement));
        }
        if let Stmt::Local(local) = statement {
            self.array(local, whole);
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Const(_) => {}
            Expr::Repeat(array) => self.visit_expr(&array.expr),
            Expr::ForLoop(it) => self.repetition(expression, Some(&it.expr), &it.body),
            Expr::While(it) => self.repetition(expression, Some(&it.cond), &it.body),
            Expr::Loop(it) => self.repetition(expression, None, &it.body),
            Expr::If(choice) => {
                self.visit_expr(&choice.cond);
                self.visit_block(&choice.then_branch);
                choice.else_branch.iter().for_each(|(_, otherwise)| self.branch(otherwise));
            }
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.branch(&arm.body);
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        let (line, body) = (line_of(closure), &*closure.body);
        // One with no parameter may begin a thread.
        let is_apart = closure.inputs.is_empty()
            || self.statement != body.span().end().line
            || self.recursive.contains(&line);
        if is_apart && Weight::of(body).is_heavy {
            let frame = self.frame(line, None);
            self.edits.wrap(range(body), format!("{{ {frame} "), "}");
            self.within(line, |this: &mut Self| this.branch(body));
        }
    }

    // The blocks in these run at compile time.
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}
