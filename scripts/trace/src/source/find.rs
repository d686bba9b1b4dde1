//! Lists a file's functions and what each of them calls.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Block, Expr, Signature, Type};

use super::walk::{bindings, last_name, line_of, name_of, range, root, visit_tokens};

pub struct Function {
    pub name: String,
    /// The modules and functions around it.
    pub scope: Vec<String>,
    /// The type or trait whose method it is.
    pub owner: Option<String>,
    pub is_in_trait: bool,
    pub signature: Signature,
    pub body: Block,
    pub calls: Vec<Call>,
    /// Its parameters and variables, which hide functions of the same name.
    pub variables: HashSet<String>,
}

impl Function {
    pub fn line(&self) -> usize {
        line_of(&self.signature.ident)
    }
}

pub struct Call {
    pub name: String,
    pub form: Form,
    pub offset: usize,
}

#[derive(PartialEq)]
pub enum Form {
    /// `name(..)`, or just `name` if it is not `is_called`.
    Plain {
        is_called: bool,
    },
    /// `Qualifier::name`.
    Qualified(String),
    Method {
        is_on_self: bool,
        arguments: usize,
    },
    Macro,
}

#[derive(Default)]
pub struct Program {
    pub functions: Vec<Function>,
    /// The words in each `macro_rules!` that are followed by arguments.
    pub macros: HashMap<String, Vec<Call>>,
    /// What `use a as b` gave another name, by that name.
    pub renames: HashMap<String, String>,
    /// Traits, aliases and type parameters: `Name::f` may be any type's `f`.
    pub open_types: HashSet<String>,
    /// The lines of closures that seem to call themselves.
    pub recursive_closures: Vec<usize>,
    /// The lines of functions in a `macro_rules!` that seem to call themselves.
    pub recursive_templates: Vec<usize>,
}

pub fn program(file: &syn::File) -> Program {
    let mut finder = Finder::default();
    finder.visit_file(file);
    finder.program
}

#[derive(Default)]
struct Finder {
    program: Program,
    scope: Vec<String>,
    owner: Option<(String, bool)>,
    current: Option<usize>,
    /// The line and the first parameter of each closure around here.
    closures: Vec<(usize, String)>,
}

impl Finder {
    fn function(&mut self, signature: &Signature, body: &Block) {
        let (name, owner) = (signature.ident.to_string(), self.owner.take());
        let outer = self.current.replace(self.program.functions.len());
        self.program.functions.push(Function {
            name: name.clone(),
            scope: self.scope.clone(),
            owner: owner.as_ref().map(|owner| owner.0.clone()),
            is_in_trait: owner.as_ref().is_some_and(|owner| owner.1),
            signature: signature.clone(),
            body: body.clone(),
            calls: Vec::new(),
            variables: HashSet::new(),
        });
        self.scope.push(name);
        self.visit_signature(signature);
        self.visit_block(body);
        self.scope.pop();
        (self.owner, self.current) = (owner, outer);
    }

    fn call(&mut self, name: &syn::Ident, form: Form) {
        if let Some(current) = self.current {
            let call = Call { name: name.to_string(), form, offset: range(name).start };
            self.program.functions[current].calls.push(call);
        }
    }

    fn path(&mut self, path: &syn::ExprPath, is_called: bool) {
        let mut segments = path.path.segments.iter().rev().map(|segment| &segment.ident);
        let Some(name) = segments.next() else { return };
        let qualifier = segments.next().map(ToString::to_string);
        let qualifier = qualifier.or_else(|| path.qself.as_ref().map(|it| type_name(&it.ty)));
        self.call(name, qualifier.map_or(Form::Plain { is_called }, Form::Qualified));
    }

    /// A closure can call itself only through a parameter that it is handed.
    fn check_closure(&mut self, callee: &Expr) {
        let name = name_of(root(callee));
        let closure = self.closures.iter().find(|closure| Some(&closure.1) == name.as_ref());
        self.program.recursive_closures.extend(closure.map(|closure| closure.0));
    }

    fn template(&mut self, tokens: &TokenStream, calls: &mut Vec<Call>) {
        let tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
        let mut defined = None;
        for (index, token) in tokens.iter().enumerate() {
            let before = |back: usize| tokens[index.saturating_sub(back)].to_string();
            match (token, tokens.get(index + 1)) {
                (TokenTree::Group(group), _) => {
                    let known = calls.len();
                    self.template(&group.stream(), calls);
                    let is_body = group.delimiter() == Delimiter::Brace;
                    if let Some(name) = defined.take_if(|_| is_body) {
                        let is_plain = |call: &Call| matches!(call.form, Form::Plain { .. });
                        let is_own = |call: &Call| name == &call.name && is_plain(call);
                        if calls[known..].iter().any(is_own) {
                            self.program.recursive_templates.push(group.span().start().line);
                        }
                    }
                }
                (TokenTree::Ident(name), _) if before(1) == "fn" => defined = Some(name),
                (TokenTree::Ident(name), _) if before(2) + &before(1) == "fn$" => {
                    defined = Some(name)
                }
                (TokenTree::Ident(name), Some(TokenTree::Group(_))) => {
                    let form = match before(1).as_str() {
                        "." => Form::Method { is_on_self: false, arguments: usize::MAX },
                        ":" => Form::Qualified(before(3)),
                        _ => Form::Plain { is_called: true },
                    };
                    calls.push(Call { name: name.to_string(), form, offset: 0 });
                }
                _ => {}
            }
        }
    }
}

fn type_name(kind: &Type) -> String {
    match kind {
        Type::Path(path) => last_name(&path.path),
        Type::Reference(reference) => type_name(&reference.elem),
        _ => "_".to_owned(),
    }
}

impl Visit<'_> for Finder {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.scope.push(module.ident.to_string());
        visit::visit_item_mod(self, module);
        self.scope.pop();
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        self.owner = Some((type_name(&block.self_ty), block.trait_.is_some()));
        visit::visit_item_impl(self, block);
        self.owner = None;
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
        self.program.open_types.insert(item.ident.to_string());
        self.owner = Some((item.ident.to_string(), true));
        visit::visit_item_trait(self, item);
        self.owner = None;
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        if let Some(body) = &function.default {
            self.function(&function.sig, body);
        }
    }

    fn visit_item_type(&mut self, alias: &syn::ItemType) {
        self.program.open_types.insert(alias.ident.to_string());
    }

    fn visit_type_param(&mut self, parameter: &syn::TypeParam) {
        self.program.open_types.insert(parameter.ident.to_string());
    }

    fn visit_use_rename(&mut self, rename: &syn::UseRename) {
        self.program.renames.insert(rename.rename.to_string(), rename.ident.to_string());
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        if let Some(current) = self.current {
            self.program.functions[current].variables.extend(bindings(pattern));
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.path(path, false);
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        if let Expr::Path(callee) = &*call.func {
            self.path(callee, true);
        } else {
            self.visit_expr(&call.func);
        }
        if call.args.len() > usize::from(!matches!(*call.func, Expr::Path(_))) {
            self.check_closure(&call.func);
        }
        call.args.iter().for_each(|argument| self.visit_expr(argument));
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let is_on_self = name_of(&call.receiver).is_some_and(|name| name == "self");
        self.call(&call.method, Form::Method { is_on_self, arguments: call.args.len() });
        if call.method.to_string().starts_with("call") {
            self.check_closure(&call.receiver);
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        let first = closure.inputs.first().and_then(|first| bindings(first).pop());
        let first = first.filter(|_| closure.inputs.len() > 1).unwrap_or_default();
        self.closures.push((closure.inputs_begin.span.start().line, first));
        visit::visit_expr_closure(self, closure);
        self.closures.pop();
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let Some(name) = &item.ident else { return self.visit_macro(&item.mac) };
        let mut calls = Vec::new();
        self.template(&item.mac.tokens, &mut calls);
        self.program.macros.entry(name.to_string()).or_default().extend(calls);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if let Some(last) = call.path.segments.last() {
            self.call(&last.ident, Form::Macro);
        }
        visit_tokens(self, &call.tokens);
    }
}
