//! Whether a search leaves everything outside its calls as it was. Where the syntax cannot tell,
//! it is taken to change something.

use std::collections::{HashMap, HashSet};

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, FnArg, Item};

use super::find::Function;
use super::walk::{bindings, is_in, last_name, name_of, visit_tokens};

/// Methods of std that only read.
const READS: &str = "len is_empty get get_unchecked first last iter contains contains_key keys \
    values chars bytes as_bytes as_ref as_slice as_str clone to_vec is_some is_none min max abs \
    abs_diff pow count_ones binary_search partition_point starts_with split_first split_at";
/// Methods that write through a `&`, or that read a clock or a channel.
const SHARED_WRITES: &str = "set update swap store borrow_mut try_borrow_mut lock write with \
    with_borrow_mut compare_exchange send recv elapsed as_ptr";
/// Parts of a path that lead out of the program, or to a raw pointer.
const OUTSIDE: &str =
    "io stdin stdout process thread env fs ptr Instant SystemTime libc rand fastrand";
/// Functions and macros of std that change nothing which the program could see.
const HARMLESS: &str = "min max swap drop black_box vec format matches cfg panic unreachable todo \
    unimplemented assert assert_eq assert_ne debug_assert debug_assert_eq eprint eprintln dbg";

/// What a call's result can depend on. The runtime has the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DependsOn {
    Arguments,
    /// And statics that only code outside the search changes.
    Statics,
    ChangingState,
}

fn words(node: &impl ToTokens) -> Vec<String> {
    let text = node.to_token_stream().to_string();
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The program's items that bear on this.
#[derive(Default)]
pub struct Items {
    /// Statics that can change.
    statics: HashSet<String>,
    /// Types and statics that hold a `&mut` or a `*mut`.
    borrowers: HashSet<String>,
    macros: HashMap<String, Vec<String>>,
}

impl Visit<'_> for Items {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => {
                self.borrowers.extend(self.borrows(item).then(|| ident.to_string()));
            }
            Item::Static(it) => {
                let is_plain = |word: &String| !word.starts_with(char::is_uppercase);
                let is_fixed =
                    words(&it.mutability).is_empty() && words(&it.ty).iter().all(is_plain);
                self.statics.extend((!is_fixed).then(|| it.ident.to_string()));
                self.borrowers.extend(self.borrows(&it.ty).then(|| it.ident.to_string()));
            }
            Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) => {
                self.macros.entry(name.to_string()).or_default().extend(words(&mac.tokens));
            }
            _ => visit::visit_item(self, item),
        }
    }
}

impl Items {
    fn borrows(&self, node: &impl ToTokens) -> bool {
        words(node).iter().any(|word| word == "mut" || self.borrowers.contains(word))
    }

    /// The parameters through which `function` could write.
    fn writable(&self, function: &Function) -> Vec<String> {
        let owner_borrows = function.owner.iter().any(|owner| self.borrowers.contains(owner));
        let names = |parameter: &FnArg| match parameter {
            FnArg::Receiver(it) if owner_borrows || self.borrows(it) => vec!["self".to_owned()],
            FnArg::Typed(it) if self.borrows(&it.ty) => bindings(&it.pat),
            _ => Vec::new(),
        };
        function.signature.inputs.iter().flat_map(names).collect()
    }

    /// `members` call each other, and `reached` is all that they may call, themselves included.
    pub fn depends(&self, members: &[&Function], reached: &[&Function]) -> DependsOn {
        let is_member = |function: &Function| members.iter().any(|it| std::ptr::eq(*it, function));
        let mut is_writer: HashMap<&str, bool> = HashMap::new();
        for function in reached {
            let writes = !is_member(function) && !self.writable(function).is_empty();
            *is_writer.entry(&function.name).or_default() |= writes;
        }
        let of = |function: &&Function| {
            // What a helper does to its own parameters is judged where it is called.
            let lent = if is_member(function) { self.writable(function) } else { Vec::new() };
            let (is_writer, found) = (&is_writer, DependsOn::Arguments);
            let mut effects = Effects { items: self, is_writer, lent, locals: Vec::new(), found };
            effects.visit_block(&function.body);
            effects.found
        };
        reached.iter().map(of).max().unwrap_or(DependsOn::ChangingState)
    }
}

struct Effects<'a> {
    items: &'a Items,
    /// For each of the program's functions, whether it may write through an argument unchecked.
    is_writer: &'a HashMap<&'a str, bool>,
    lent: Vec<String>,
    /// Closures and `mut` variables.
    locals: Vec<String>,
    found: DependsOn,
}

/// The variable of which `place` is a part.
fn base(place: &Expr) -> Option<String> {
    match place {
        Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::Index(syn::ExprIndex { expr: inner, .. })
        | Expr::Paren(syn::ExprParen { expr: inner, .. })
        | Expr::Unary(syn::ExprUnary { expr: inner, .. }) => base(inner),
        Expr::Unsafe(inner) => match inner.block.stmts.last()? {
            syn::Stmt::Expr(last, None) => base(last),
            _ => None,
        },
        Expr::Path(path) => Some(last_name(&path.path)),
        _ => None,
    }
}

impl Effects<'_> {
    fn changes_if(&mut self, condition: bool) {
        self.found = if condition { DependsOn::ChangingState } else { self.found };
    }

    fn is_state(&self, name: &String) -> bool {
        self.lent.contains(name) || self.items.statics.contains(name)
    }

    fn is_in_state(&self, place: &Expr) -> bool {
        match place {
            Expr::Tuple(places) => places.elems.iter().any(|place| self.is_in_state(place)),
            _ => base(place).is_some_and(|name| self.is_state(&name)),
        }
    }

    /// Visits an expression that is only read, so that a lone `&mut` there is not handed on.
    fn read(&mut self, expression: &Expr) {
        if !name_of(expression).is_some_and(|name| self.lent.contains(&name)) {
            self.visit_expr(expression);
        }
    }

    fn arguments<'e>(&mut self, callee: &str, arguments: impl IntoIterator<Item = &'e Expr>) {
        for argument in arguments {
            match self.is_writer.get(callee) {
                Some(false) => self.read(argument),
                writes => {
                    self.changes_if(writes.is_some() && self.is_in_state(argument));
                    self.visit_expr(argument);
                }
            }
        }
    }

    fn method(&mut self, call: &syn::ExprMethodCall) {
        let name = call.method.to_string();
        let is_reader = self.is_writer.get(&*name).map_or(is_in(READS, &name), |writes| !writes);
        self.changes_if(!is_reader && self.is_in_state(&call.receiver));
        let is_of_a_cell = is_in(SHARED_WRITES, &name)
            || name.starts_with("fetch_")
            || matches!((&*name, call.args.len()), ("get" | "take", 0) | ("replace", 1));
        let is_local = base(&call.receiver).is_some_and(|name| self.locals.contains(&name));
        self.changes_if(is_of_a_cell && !is_local);
        self.read(&call.receiver);
        self.arguments(&name, &call.args);
    }
}

impl Visit<'_> for Effects<'_> {
    fn visit_item(&mut self, _: &Item) {}

    fn visit_local(&mut self, local: &syn::Local) {
        let is_closure = local.init.as_ref().is_some_and(|it| matches!(*it.expr, Expr::Closure(_)));
        if is_closure || self.items.borrows(&local.pat) {
            self.locals.extend(bindings(&local.pat));
        }
        visit::visit_local(self, local);
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.changes_if(pattern.by_ref.is_some() && pattern.mutability.is_some());
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        for word in words(path) {
            let is_static = self.items.statics.contains(&word);
            self.found = self.found.max(if is_static { DependsOn::Statics } else { self.found });
            let is_handed_on =
                self.lent.contains(&word) || is_static && self.items.borrowers.contains(&word);
            self.changes_if(is_handed_on || path.path.segments.len() > 1 && is_in(OUTSIDE, &word));
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = words(&call.path).pop().unwrap_or_default();
        let is_suspect = |word: &String| {
            let is_macro = self.items.macros.contains_key(word) && *word != name;
            let is_output = word.starts_with("print") || word.starts_with("write");
            self.is_state(word)
                || is_macro
                || is_output
                || is_in(SHARED_WRITES, word)
                || is_in(OUTSIDE, word)
        };
        self.changes_if(match self.items.macros.get(&name) {
            Some(template) => template.iter().chain(&words(&call.tokens)).any(is_suspect),
            None => !is_in(HARMLESS, &name),
        });
        visit_tokens(self, &call.tokens);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Field(it) => return self.read(&it.base),
            Expr::Unary(it) => return self.read(&it.expr),
            Expr::Reference(it) if it.mutability.is_none() => return self.read(&it.expr),
            Expr::MethodCall(it) => return self.method(it),
            Expr::Index(it) => {
                self.read(&it.expr);
                return self.visit_expr(&it.index);
            }
            Expr::Call(it) => {
                let name = base(&it.func).unwrap_or_default();
                let is_qualified =
                    matches!(&*it.func, Expr::Path(it) if it.path.segments.len() > 1);
                let is_known = self.is_writer.contains_key(&*name) || self.locals.contains(&name);
                let is_of_std = name.starts_with(char::is_uppercase) || is_in(HARMLESS, &name);
                self.changes_if(!is_qualified && !is_known && !is_of_std);
                self.visit_expr(&it.func);
                return self.arguments(&name, &it.args);
            }
            Expr::Assign(syn::ExprAssign { left: place, .. })
            | Expr::Reference(syn::ExprReference { expr: place, .. })
            | Expr::RawAddr(syn::ExprRawAddr { expr: place, .. }) => {
                self.changes_if(self.is_in_state(place))
            }
            Expr::Binary(it) => {
                let sign = it.op.to_token_stream().to_string();
                let assigns = sign.ends_with('=') && !is_in("== != <= >=", &sign);
                self.changes_if(assigns && self.is_in_state(&it.left));
            }
            Expr::Cast(it) => self.changes_if(self.items.borrows(&it.ty)),
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}
