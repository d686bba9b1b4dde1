//! Lets a runtime see a program start, exit and size a thread's stack. A name only tells what a
//! call may be; `runtime/hooks.rs` then goes by its type.

use std::collections::HashSet;
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::Parser;
use syn::visit::{self, Visit};
use syn::{Expr, UseTree};

use super::edits::Edits;
use super::find;
use super::walk::{bindings, inside, range, visit_tokens};
use crate::model::Error;

/// In tokens.
const LONGEST_PATH: usize = 16;

/// `runtime` is the name that it is pasted under.
pub fn install(file: &syn::File, runtime: &str, edits: &mut Edits) -> Result<(), Error> {
    let (functions, runtime) = (find::program(file).functions, format!("crate::§{runtime}"));
    let mains = functions.iter().filter(|it| it.name == "main" && it.owner.is_none());
    let depth = mains.clone().map(|main| main.scope.len()).min().ok_or(Error::NoMain)?;
    for main in mains.filter(|main| main.scope.len() == depth) {
        edits.insert_first(inside(&main.body).start, format!("let §session = {runtime}::start();"));
    }
    let mut exits = Exits::default();
    exits.visit_file(file);
    Hooks { runtime, exits, variables: Vec::new(), edits }.visit_file(file);
    Ok(())
}

/// The names under which the program may call an `exit`.
#[derive(Default)]
struct Exits {
    imported: HashSet<String>,
    /// The C library's.
    foreign: HashSet<String>,
}

impl Visit<'_> for Exits {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        match tree {
            UseTree::Rename(it) if it.ident == "exit" => {
                self.imported.insert(it.rename.to_string())
            }
            UseTree::Path(syn::UsePath { ident, .. })
            | UseTree::Rename(syn::UseRename { ident, .. }) => {
                ident == "process" && self.imported.insert("exit".to_owned())
            }
            _ => false,
        };
        visit::visit_use_tree(self, tree);
    }

    fn visit_foreign_item_fn(&mut self, function: &syn::ForeignItemFn) {
        let name = function.sig.ident.to_string();
        self.foreign.extend(["exit", "_exit", "_Exit"].contains(&&*name).then_some(name));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        self.imported.extend(is_alias(local).then(|| bindings(&local.pat)).unwrap_or_default());
        visit::visit_local(self, local);
    }
}

/// Whether this is as `let quit = process::exit;`.
fn is_alias(local: &syn::Local) -> bool {
    let Some(Expr::Path(value)) = local.init.as_ref().map(|init| &*init.expr) else { return false };
    value.path.segments.len() > 1 && value.path.segments.last().is_some_and(|it| it.ident == "exit")
}

struct Hooks<'a> {
    runtime: String,
    exits: Exits,
    /// Those in scope. A closure among them must not be moved into a hook.
    variables: Vec<String>,
    edits: &'a mut Edits,
}

impl Hooks<'_> {
    fn call(&mut self, callee: &syn::Path, status: Range<usize>) {
        let path: Vec<String> = callee.segments.iter().map(|it| it.ident.to_string()).collect();
        let (runtime, name) = (&self.runtime, &path[path.len() - 1]);
        if path.len() == 1 && (self.variables.contains(name) || callee.leading_colon.is_some()) {
            return;
        }
        if self.exits.foreign.contains(name) || path[0] == "libc" && name.ends_with("exit") {
            let known = format!("{{ {runtime}::callee(::std::process::exit); ");
            self.edits.wrap(status, format!("{known}{runtime}::exiting("), ") }");
        } else if self.exits.imported.contains(name) || path.join("::").ends_with("process::exit") {
            self.edits.wrap(range(callee), format!("{runtime}::callee("), ")");
            self.edits.wrap(status, format!("{runtime}::exiting("), ")");
        }
    }

    /// A `macro_rules!` is no Rust yet, so a call is whatever path stands before a `(`.
    fn template(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (end, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            let path = |start: usize| {
                let tokens: TokenStream = tokens[start..end].iter().cloned().collect();
                Some((start, syn::Path::parse_mod_style.parse2(tokens).ok()?))
            };
            let (text, place) = (group.to_string(), range(group));
            let has_status = text.starts_with('(') && !text.contains(',') && text != "()";
            let mut starts = (end.saturating_sub(LONGEST_PATH)..end).filter(|_| has_status);
            if let Some((start, callee)) = starts.find_map(path) {
                if !["$", ".", "fn"].contains(&&*tokens[start.saturating_sub(1)].to_string()) {
                    self.call(&callee, place.start + 1..place.end - 1);
                }
            }
            self.template(group.stream());
        }
    }

    fn scope(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.variables.len();
        visit(self);
        self.variables.truncate(outer);
    }
}

impl Visit<'_> for Hooks<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Const(_) | syn::Item::Static(_) => {}
            syn::Item::Macro(it) if it.ident.is_some() => self.template(it.mac.tokens.clone()),
            _ => self.scope(|this| visit::visit_item(this, item)),
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.scope(|this| visit::visit_impl_item(this, item));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.variables.extend(bindings(&local.pat).into_iter().filter(|_| !is_alias(local)));
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        self.variables.extend(bindings(pattern));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_tokens(self, &call.tokens);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Let(_) | Expr::Binary(_) => return visit::visit_expr(self, expression),
            Expr::Call(call) if call.args.len() == 1 => {
                if let Expr::Path(callee) = &*call.func {
                    self.call(&callee.path, range(&call.args[0]));
                }
            }
            Expr::MethodCall(call) if call.method == "stack_size" => {
                self.edits.wrap(range(call), format!("{}::roomy(", self.runtime), ")");
            }
            _ => {}
        }
        self.scope(|this| visit::visit_expr(this, expression));
    }
}
