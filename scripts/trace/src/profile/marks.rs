//! Makes the user's statements, loops and functions note their sites.

use std::ops::Range;

use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Item, Pat, Signature, Stmt};

use super::weight::{Waiting, Weight};
use super::{Kind, Site};
use crate::source::edits::Edits;
use crate::source::walk::{inside, range};

const RUNTIME: &str = "crate::§profile";

pub struct Marker<'a> {
    pub edits: &'a mut Edits,
    pub sites: Vec<Site>,
    pub is_users: &'a dyn Fn(usize) -> bool,
    /// The lines of the functions and closures that may call themselves.
    pub recursive: Vec<usize>,
    /// Where the statement being visited begins. `None` in what may run at compile time, and in
    /// a library.
    pub statement: Option<usize>,
}

fn line_of(node: &impl Spanned) -> usize {
    node.span().start().line
}

impl Marker<'_> {
    fn site(&mut self, line: usize, kind: Kind) -> usize {
        self.sites.push(Site { line, kind });
        self.sites.len() - 1
    }

    fn within(&mut self, statement: Option<usize>, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.statement, statement);
        visit(self);
        self.statement = outer;
    }

    /// The statement that makes the caller's site return when a function or a closure does.
    fn frame(&mut self, line: usize, name: Option<String>) -> String {
        if !self.recursive.contains(&line) {
            return format!("let §caller = {RUNTIME}::enter();");
        }
        format!("let §caller = {RUNTIME}::recurse({});", self.site(line, Kind::Recursion(name)))
    }

    fn function(&mut self, signature: &Signature, body: &Block) {
        let line = line_of(&signature.ident);
        let is_marked = (self.is_users)(line)
            && signature.constness.is_none()
            && Weight::of_block(body).is_heavy;
        if is_marked {
            let frame = self.frame(line, Some(signature.ident.to_string()));
            self.edits.insert(inside(body).start, frame);
        }
        self.within(is_marked.then_some(line), |this: &mut Self| this.visit_block(body));
    }

    /// An expression that is no statement, but has a line of its own.
    fn branch(&mut self, expression: &Expr) {
        if self.statement.is_none() || matches!(expression, Expr::Block(_)) {
            return self.visit_expr(expression);
        }
        if Weight::of(expression).is_heavy {
            let (line, mut waiting) = (line_of(expression), Waiting(false));
            waiting.visit_expr(expression);
            let site = self.site(line, if waiting.0 { Kind::Wait } else { Kind::Code });
            self.edits.wrap(range(expression), format!("{{ {RUNTIME}::at({site}); "), "}");
            self.within(Some(line), |this: &mut Self| this.visit_expr(expression));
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
        if (self.is_users)(line) && !is_conditional(&item.attrs) {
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
    fn visit_item(&mut self, item: &Item) {
        self.within(None, |this: &mut Self| visit::visit_item(this, item));
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        function.default.iter().for_each(|body: &Block| self.function(&function.sig, body));
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let whole = range(statement);
        match (statement, self.statement) {
            (_, None) => return visit::visit_stmt(self, statement),
            (Stmt::Item(item), _) => {
                self.global(item, whole.end);
                return self.visit_item(item);
            }
            // A stray `;` has no place of its own.
            (Stmt::Expr(Expr::Verbatim(_), _), _) => return,
            _ => {}
        }
        let (line, mut weight, mut waiting) =
            (line_of(statement), Weight::default(), Waiting(false));
        weight.visit_stmt(statement);
        waiting.visit_stmt(statement);
        let site = self.site(line, if waiting.0 { Kind::Wait } else { Kind::Code });
        self.edits.insert(whole.start, format!("{RUNTIME}::at({site});"));
        if weight.is_heavy {
            self.within(Some(line), |this: &mut Self| visit::visit_stmt(this, statement));
        }
        if let Stmt::Local(local) = statement {
            self.array(local, whole);
        }
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match (expression, self.statement) {
            (Expr::Const(_), _) => {}
            (Expr::Repeat(array), _) => self.visit_expr(&array.expr),
            (Expr::ForLoop(it), Some(_)) => self.repetition(expression, Some(&it.expr), &it.body),
            (Expr::While(it), Some(_)) => self.repetition(expression, Some(&it.cond), &it.body),
            (Expr::Loop(it), Some(_)) => self.repetition(expression, None, &it.body),
            (Expr::If(choice), _) => {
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
            || self.statement != Some(body.span().end().line)
            || self.recursive.contains(&line);
        if is_apart && (self.is_users)(line) && Weight::of(body).is_heavy {
            let frame = self.frame(line, None);
            self.edits.wrap(range(body), format!("{{ {frame} "), "}");
            self.within(Some(line), |this: &mut Self| this.branch(body));
        }
    }

    // The blocks in these run at compile time.
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}
