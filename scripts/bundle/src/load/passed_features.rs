//! Conditions such as `feature = $name`, which a macro's caller completes.
//!
//! The judge's compiler has no features. So the calls are expanded, to learn which names reach each
//! such condition, and the condition is rewritten to hold for the names that are on:
//!
//! | when | it becomes |
//! |---|---|
//! | all of them are on | `any(all(), feature = $name)` |
//! | it is in `cfg!` | a comparison of `$name` with those that are on |
//! | otherwise | `target_endian = $name`, and each name that is on becomes `"little"` |

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::condition_at;
use super::{Crate, Program};
use crate::syntax::expand::{MAX_DEPTH, expand, is_definition};
use crate::syntax::print::{Style, to_text};
use crate::syntax::{Kind, Token, TokenId, Tokens, any_token, each_list, each_list_mut};
use crate::syntax::{find_all, fragment, mentions};
use crate::words::{Fault, Warning};

/// So that a runaway macro cannot hang the tool.
const MAX_EXPANSIONS: usize = 20_000;

/// The tokens of the conditions that are left as they were, though that may change their meaning.
#[derive(Default)]
pub struct Unsettled {
    wrong: FxHashSet<TokenId>,
    unknown: FxHashSet<TokenId>,
}

pub fn settle_passed_features(program: &mut Program) -> Unsettled {
    let Flows { names, other_uses, mut unsettled } = Flows::of(&program.crates);
    let mut pending = names.clone();
    pending.retain(|_, names| names.iter().any(|name| name.is_on));
    if pending.is_empty() {
        return unsettled;
    }
    let mut roots = Vec::from_iter(program.crates.iter().map(|library| library.root.clone()));
    for root in roots.iter_mut().flatten() {
        each_list_mut(root.inner_mut(), &mut |tokens| settle_always_on(tokens, &mut pending));
        each_list_mut(root.inner_mut(), &mut |tokens| compare_names(tokens, &mut pending));
    }
    let all = || names.values().flatten();
    let is_on: FxHashMap<TokenId, bool> = all().map(|name| (name.id, name.is_on)).collect();
    let may_rename = all().all(|name| {
        is_on[&name.id] == name.is_on && !(name.is_on && other_uses.contains(&name.id))
    });
    if pending.is_empty() || !may_rename {
        unsettled.wrong.extend(pending.into_keys());
        program.crates.iter_mut().zip(roots).for_each(|(library, root)| library.root = root);
        return unsettled;
    }
    for root in program.roots_mut() {
        each_list_mut(root, &mut |tokens| {
            for token in tokens {
                match is_on.get(&token.id) {
                    Some(true) => token.text = r#""little""#.into(),
                    Some(false) if token.is(r#""little""#) => token.text = r#""""#.into(),
                    _ if names.contains_key(&token.id) => token.text = "target_endian".into(),
                    _ => {}
                }
            }
        });
    }
    unsettled
}

impl Unsettled {
    /// Reports those that pruning has kept.
    pub fn report(&self, program: &mut Program) -> Result<()> {
        let left = |ids: &FxHashSet<TokenId>| {
            let tokens = program.find_all(|list, at| ids.contains(&list[at].id));
            Vec::from_iter(tokens.iter().map(|token| program.sources.at(token.place)))
        };
        let (wrong, unknown) = (left(&self.wrong), left(&self.unknown));
        program.warnings.extend(unknown.into_iter().map(Warning::OpenFeature));
        wrong.into_iter().try_for_each(|at| bail!(Fault::OpenCondition(at)))
    }
}

/// The literal that names a feature.
#[derive(Clone)]
struct Name {
    id: TokenId,
    value: String,
    is_on: bool,
}

/// By the token of the word `feature`, the names that follow it in expansions.
type Names = FxHashMap<TokenId, Vec<Name>>;

#[derive(Default)]
struct Flows {
    names: Names,
    /// The literals that also end up outside a condition.
    other_uses: FxHashSet<TokenId>,
    unsettled: Unsettled,
}

impl Flows {
    fn of(crates: &[Crate]) -> Self {
        let mut all: Vec<Macro<'_>> = Vec::new();
        for (home, library) in crates.iter().enumerate() {
            each_list(library.tokens(), &mut |tokens| {
                let bodies = (0..tokens.len()).filter(|&at| is_definition(tokens, at));
                let define = |at: usize| Macro {
                    name: tokens[at - 1].name(),
                    home,
                    rules: tokens[at].inner(),
                };
                all.extend(bodies.map(define));
            });
        }
        let is_open =
            |it: &Macro<'_>| has_open_condition(it.rules, crates[it.home].package.is_local);
        let (mut macros, mut others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_open);
        // Each one that is added may be called by yet another.
        let mut followed = 0;
        while let Some(name) = macros.get(followed).map(|it| it.name) {
            let (callers, rest) = others.into_iter().partition(|it| mentions(it.rules, &[name]));
            macros.extend::<Vec<_>>(callers);
            (others, followed) = (rest, followed + 1);
        }
        let mut flows = Self::default();
        for (home, caller) in crates.iter().enumerate().filter(|_| !macros.is_empty()) {
            let (macros, flows) = (&macros[..], &mut flows);
            Tracer { macros, home, caller, flows, expansions: 0 }.follow(caller.tokens(), 0);
        }
        flows
    }
}

/// A macro that has an open condition, or that leads to one.
struct Macro<'t> {
    name: &'t str,
    home: usize,
    rules: &'t [Token],
}

/// Published crates pass whole conditions around a lot, and those are settled in the call.
fn has_open_condition(rules: &[Token], is_local: bool) -> bool {
    let is_open = |it: &[Token]| mentions(it, &["$"]) && (is_local || mentions(it, &["="]));
    !find_all(rules, |list, at| condition_at(list, at).is_some_and(is_open)).is_empty()
}

/// Follows the calls of one crate, whose features decide every condition in their expansions.
struct Tracer<'a> {
    macros: &'a [Macro<'a>],
    home: usize,
    caller: &'a Crate,
    flows: &'a mut Flows,
    expansions: usize,
}

impl<'a> Tracer<'a> {
    fn follow(&mut self, tokens: &[Token], depth: usize) {
        for (at, token) in tokens.iter().enumerate() {
            let called = at.checked_sub(2).filter(|&name| tokens.is_macro_call(name));
            let called = called.and_then(|name| self.definition(&tokens[name]));
            if let Some(rules) = called {
                self.call(rules, token.inner(), depth);
            } else if let Some(condition) = condition_at(tokens, at).filter(|_| depth > 0) {
                self.read_condition(condition);
                self.follow(&token.inner()[condition.len()..], depth);
            } else if token.kind == Kind::Literal && depth > 0 {
                self.flows.other_uses.insert(token.id);
            } else if !is_definition(tokens, at) {
                self.follow(token.inner(), depth);
            }
        }
    }

    /// The rules of the nearest macro of this name above, or else of any.
    fn definition(&self, name: &Token) -> Option<&'a [Token]> {
        let named = self.macros.iter().filter(|it| it.name == name.name());
        let rank = |it: &&Macro<'_>| {
            let is_above = it.rules.first().is_some_and(|first| first.id < name.id);
            (it.home == usize::from(name.home), it.home == self.home, is_above)
        };
        Some(named.max_by_key(rank)?.rules)
    }

    fn call(&mut self, rules: &[Token], arguments: &[Token], depth: usize) {
        self.expansions += 1;
        let may_go_on = depth < MAX_DEPTH && self.expansions < MAX_EXPANSIONS;
        match may_go_on.then(|| expand(rules, arguments)).flatten() {
            Some(expansion) => self.follow(&expansion, depth + 1),
            None => {
                let open = find_all(rules, |list, at| list.reads(at, &["feature", "=", "$"]));
                self.flows.unsettled.unknown.extend(open.iter().map(|it| it.id));
            }
        }
    }

    fn read_condition(&mut self, condition: &[Token]) {
        for part in condition.split_commas() {
            match part {
                [key, _, value] if key.is("feature") => {
                    // An expression is passed on in invisible brackets.
                    let literal = value.inner().first().unwrap_or(value);
                    let Some(value) = literal.string() else { continue };
                    let is_on = self.caller.package.features.contains(&value);
                    let name = Name { id: literal.id, value, is_on };
                    self.flows.names.entry(key.id).or_default().push(name);
                }
                [word] if self.caller.build.cfgs.iter().any(|set| word.is(set)) => {
                    self.flows.unsettled.wrong.insert(word.id);
                }
                [.., list] => self.read_condition(list.inner()),
                [] => {}
            }
        }
    }
}

fn settle_always_on(tokens: &mut Vec<Token>, pending: &mut Names) {
    for at in (0..tokens.len()).rev() {
        let is_always_on =
            pending.get(&tokens[at].id).is_some_and(|names| names.iter().all(|name| name.is_on));
        if is_always_on && tokens.reads(at, &["feature", "=", "$"]) && at + 4 <= tokens.len() {
            pending.remove(&tokens[at].id);
            // The variable stays, since a repetition around it may have no other.
            let mut list = fragment("all(),");
            list.extend(tokens.drain(at..at + 4));
            let any = Token::new(Kind::Ident, "any").after(" ");
            tokens.splice(at..at, [any, Token::group("(", list)]);
        }
    }
}

fn compare_names(tokens: &mut [Token], pending: &mut Names) {
    for at in (2..tokens.len()).rev() {
        let is_pending = |list: &Token| any_token(list.inner(), &|it| pending.contains_key(&it.id));
        if !tokens.follows(at, &["cfg", "!"]) || !tokens.get(at).is_some_and(is_pending) {
            continue;
        }
        let condition = tokens[at].inner().split_commas().next().unwrap_or_default();
        let Some(expression) = as_expression(condition, pending) else { continue };
        each_list(condition, &mut |list| list.iter().for_each(|it| _ = pending.remove(&it.id)));
        // It stays a macro call, since `std::` may stand before it.
        let lines = "\n".repeat(to_text(condition, Style::Exact).matches('\n').count());
        tokens[at - 2].text = "matches".into();
        *tokens[at].inner_mut() = vec![Token::verbatim(format!("{expression}, true{lines}"))];
    }
}

/// A constant expression that says whether the condition holds.
fn as_expression(condition: &[Token], pending: &Names) -> Option<String> {
    let text = |tokens: &[Token]| to_text(tokens, Style::Minified);
    match condition {
        _ if !any_token(condition, &|it| pending.contains_key(&it.id)) => {
            Some(format!("cfg!({})", text(condition)))
        }
        [key, _, dollar, name] if dollar.is("$") => {
            let on = pending.get(&key.id)?.iter().filter(|name| name.is_on);
            let on = BTreeSet::from_iter(
                on.map(|it| format!("b\"{}\"", it.value.as_bytes().escape_ascii())),
            );
            Some(format!("matches!(${}.as_bytes(), {})", name.text, Vec::from_iter(on).join(" | ")))
        }
        [operator, list] if operator.is_any(&["all", "any", "not"]) => {
            let parts = list.inner().split_commas().map(|part| as_expression(part, pending));
            let parts = parts.collect::<Option<Vec<String>>>()?;
            let joined = parts.join(if operator.is("any") { " || " } else { " && " });
            Some(format!("{}({joined})", if operator.is("not") { "!" } else { "" }))
        }
        _ => None,
    }
}
