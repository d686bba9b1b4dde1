//! Makes a function report its calls to the runtime. Its functions are called by their paths, since
//! a trait of the program's could take over a method call.

use std::ops::Range;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, Pat, ReturnType, Stmt, Type};

use super::edits::Edits;
use super::find::Function;
use super::graph::Member;
use super::walk::{bindings, inside, range};
use crate::model::Parameter;

/// A function's place among the searches.
#[derive(Clone, Copy)]
pub struct Position {
    pub search: usize,
    pub width: usize,
    pub index: usize,
}

pub fn parameters(function: &Function) -> Vec<Parameter> {
    let of = |parameter: &FnArg| match parameter {
        FnArg::Receiver(receiver) => {
            let text = receiver.to_token_stream().to_string();
            let (is_mutable, is_reference) = (text.contains("mut"), text.contains('&'));
            vec![Parameter { name: "self".to_owned(), is_mutable, is_reference }]
        }
        FnArg::Typed(typed) if typed.attrs.is_empty() => {
            let is_mutable = matches!(&*typed.ty, Type::Reference(it) if it.mutability.is_some());
            let is_reference =
                matches!((&*typed.pat, &*typed.ty), (Pat::Ident(_), Type::Reference(_)));
            let parameter = |name: String| Parameter { name, is_mutable, is_reference };
            bindings(&typed.pat).into_iter().map(parameter).collect()
        }
        FnArg::Typed(_) => Vec::new(),
    };
    function.signature.inputs.iter().flat_map(of).collect()
}

/// The type that `function` returns, unless it says nothing of the search or cannot be written.
pub fn value_type(function: &Function) -> Option<String> {
    let ReturnType::Type(_, kind) = &function.signature.output else { return None };
    let text = kind.to_token_stream().to_string();
    let packed = text.replace(' ', "");
    let is_status = packed.contains("Result<()") || packed.ends_with("fmt::Result");
    let is_opaque = text.split(' ').any(|word| word == "impl");
    (!is_status && !is_opaque && packed != "()" && packed != "!").then_some(text)
}

/// Counts the calls of `function`, and shows its `parameters`.
pub fn count(function: &Function, at: Position, parameters: &[Parameter], edits: &mut Edits) {
    function.signature.constness.iter().for_each(|word| edits.replace(range(word), ""));
    let Position { search, width, index } = at;
    let probe = |parameter: &Parameter| format!("(&crate::§trace::Probe(&{}))", parameter.name);
    let copies = parameters.iter().rfold("()".to_owned(), |rest, parameter| {
        format!("({}.§keep(), {rest})", probe(parameter))
    });
    let view = |(index, it): (usize, &Parameter)| {
        format!(
            "crate::§trace::Saved::or(&§copies{}.0, {}.§view()), ",
            ".1".repeat(index),
            probe(it)
        )
    };
    let views: String = parameters.iter().enumerate().map(view).collect();
    let key = |it @ Parameter { name, .. }: &Parameter| {
        let place = match it.is_reference {
            true => format!("crate::§trace::place(&*{name})"),
            false => "::std::option::Option::None".to_owned(),
        };
        let scalar = format!("crate::§trace::Scalar::of(&{name})");
        format!("crate::§trace::Key::new({scalar}, {}.§hash(), {place}), ", probe(it))
    };
    let keys: String = parameters.iter().map(key).collect();
    let prologue = format!(
        "use crate::§trace::probes::*; let §copies = {copies}; \
         let §frame = crate::§trace::Frame::new({search}, {width}, {index}, &§copies); \
         let (§call, §is_watched) = crate::§trace::Frame::enter(&§frame, {width}, {index}); \
         if §is_watched {{ crate::§trace::Frame::watch(&§frame, &[{views}], &[{keys}]); }} "
    );
    // The block keeps the body's own items from hiding a parameter.
    edits.wrap(inside(&function.body), prologue + "{", "}");
}

/// Shows what `function` returns. A `?` or a macro may still leave it without a word.
pub fn show_value(function: &Function, kind: &str, edits: &mut Edits) {
    struct Returns<'a>(&'a str, &'a mut Edits);
    impl Visit<'_> for Returns<'_> {
        fn visit_item(&mut self, _: &syn::Item) {}
        fn visit_expr_closure(&mut self, _: &syn::ExprClosure) {}
        fn visit_expr_async(&mut self, _: &syn::ExprAsync) {}
        fn visit_expr_return(&mut self, statement: &syn::ExprReturn) {
            if let Some(value) = &statement.expr {
                self.1.wrap(range(value), format!(" ({{ let §value: {} = ", self.0), LEAVE);
            }
            visit::visit_expr_return(self, statement);
        }
    }
    const LEAVE: &str = "; let §probe = crate::§trace::Probe(&§value); \
        crate::§trace::Call::leave(§call, (&§probe).§is_result(), || (&§probe).§view()); §value })";

    edits.wrap(
        inside(&function.body),
        format!("({{ let §value: {kind} = {{"),
        format!("}}{LEAVE}"),
    );
    Returns(kind, edits).visit_block(&function.body);
}

/// Labels each recursive call with the variables of the loops and closures around it, which are
/// added to `names`. Returns whether some call is in a loop.
pub fn choices(
    member: &Member<'_>,
    search: usize,
    names: &mut Vec<String>,
    edits: &mut Edits,
) -> bool {
    let calls = &member.calls;
    let mut choices =
        Choices { search, calls, names, edits, taken: 0, is_in_closure: false, has_loop: false };
    choices.visit_block(&member.function.body);
    choices.has_loop
}

struct Choices<'a> {
    search: usize,
    calls: &'a [usize],
    names: &'a mut Vec<String>,
    edits: &'a mut Edits,
    /// How many variables the loops around here have. A frame has room for three.
    taken: usize,
    is_in_closure: bool,
    has_loop: bool,
}

impl Choices<'_> {
    fn within<'p>(
        &mut self,
        patterns: impl IntoIterator<Item = &'p Pat>,
        body: Range<usize>,
        visit: impl FnOnce(&mut Self),
    ) {
        if !self.calls.iter().any(|call| body.contains(call)) {
            return;
        }
        self.has_loop = true;
        let (outer, mut text) = (self.taken, String::from("{"));
        let frame = match self.is_in_closure {
            true => format!("crate::§trace::top({})", self.search),
            false => "::std::option::Option::Some(&§frame)".to_owned(),
        };
        for name in patterns.into_iter().flat_map(bindings).take(3 - outer) {
            text += &format!(
                "let §chosen = crate::§trace::choose({frame}, {}, {}, crate::§trace::Scalar::of(&{name}));",
                self.taken,
                self.names.len() + 1,
            );
            self.names.push(name);
            self.taken += 1;
        }
        self.edits.wrap(body, text + "{", "}}");
        visit(self);
        self.taken = outer;
    }
}

impl Visit<'_> for Choices<'_> {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_expr_async(&mut self, _: &syn::ExprAsync) {}

    fn visit_expr_for_loop(&mut self, it: &syn::ExprForLoop) {
        self.within([&*it.pat], inside(&it.body), |this| this.visit_block(&it.body));
    }

    fn visit_expr_while(&mut self, it: &syn::ExprWhile) {
        let pattern = if let Expr::Let(test) = &*it.cond { Some(&*test.pat) } else { None };
        // Without a pattern, a loop over a mask usually picks its bit in its first statement.
        let picked = match it.body.stmts.first() {
            Some(first @ Stmt::Local(local)) if pattern.is_none() && local.init.is_some() => {
                Some((&local.pat, range(first).end..inside(&it.body).end))
            }
            _ => None,
        };
        let (pattern, body) = picked.map_or((pattern, inside(&it.body)), |it| (Some(it.0), it.1));
        self.within(pattern, body, |this| this.visit_block(&it.body));
    }

    fn visit_expr_closure(&mut self, it: &syn::ExprClosure) {
        let body =
            if let Expr::Block(body) = &*it.body { inside(&body.block) } else { range(&it.body) };
        let outer = std::mem::replace(&mut self.is_in_closure, true);
        self.within(it.inputs.last(), body, |this| this.visit_expr(&it.body));
        self.is_in_closure = outer;
    }
}

/// Makes `shared::backtrack` report its prefixes as the calls of `search`.
pub fn backtrack(function: &Function, search: usize, edits: &mut Edits) {
    let result = format!("crate::§trace::result_once({search});");
    let prologue = match function.name.as_str() {
        "walk" => format!(
            "let (mut §prefixes, §length) = (crate::§trace::Prefixes::new({search}), self.length); \
             let mut visit = |prefix: &[T]| {{ crate::§trace::Prefixes::enter(&mut §prefixes, prefix); let step = visit(prefix); \
             if step == Step::Stop || step == Step::Continue && prefix.len() == §length \
             {{ {result} }} step }};"
        ),
        "for_each" => format!("let mut visit = |chosen: &[T]| {{ {result} visit(chosen) }};"),
        // Batches skip the last prefixes.
        "suits_batches" => "if true { return false; }".to_owned(),
        _ => return,
    };
    edits.insert(inside(&function.body).start, prologue);
}
