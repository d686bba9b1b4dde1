//! Lets a runtime see a program start, exit and size a thread's stack. `common/hooks.rs` is the
//! other side.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::visit::{self, Visit};

use super::edits::Edits;
use super::find::Program;
use super::walk::{each_token, inside, is_in, range, visit_tokens};
use crate::words::Error;

const EXITS: &str = "exit _exit _Exit";
/// It begins with a crate, so that it may follow a `::`.
const FACADE: &str = "§program::§trace::hooks::facade";

pub fn install(file: &syn::File, program: &Program, edits: &mut Edits) -> Result<(), Error> {
    let mains = program.functions.iter().filter(|it| it.name == "main" && it.owner.is_none());
    let depth = mains.clone().map(|main| main.scope.len()).min().ok_or(Error::NoMain)?;
    for main in mains.filter(|main| main.scope.len() == depth) {
        let start = "let §session = crate::§trace::session::start();";
        edits.insert_first(inside(&main.body).start, start);
    }
    Hooks(edits).visit_file(file);
    each_token(file.to_token_stream(), &mut |rest: &[TokenTree]| redirect(rest, edits));
    Ok(())
}

/// Sends each path that may lead to `exit` through the facade. The compiler then knows which do.
fn redirect(tokens: &[TokenTree], edits: &mut Edits) {
    let [root @ TokenTree::Ident(name), TokenTree::Punct(colon), _, next, ..] = tokens else {
        return;
    };
    let says = |word: &str| colon.as_char() == ':' && next.to_string().contains(word);
    if name == "std" && (says("process") || says("*")) {
        edits.replace(range(root), FACADE);
    } else if name == "libc" && is_in(EXITS, &next.to_string()) {
        edits.replace(range(root).start..range(next).end, format!("{FACADE}::process::exit"));
    }
}

struct Hooks<'a>(&'a mut Edits);

impl Visit<'_> for Hooks<'_> {
    fn visit_foreign_item_fn(&mut self, function: &syn::ForeignItemFn) {
        if is_in(EXITS, &function.sig.ident.to_string()) {
            self.0.insert(range(function).start, "#[link_name = \"§exit\"] ");
        }
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.method == "stack_size" {
            self.0.wrap(range(call), "crate::§trace::hooks::roomy(", ")");
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        visit_tokens(self, &call.tokens);
    }
}
