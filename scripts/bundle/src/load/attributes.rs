//! Settles the conditions that cargo would have set, and drops a library's docs and lint levels.

use std::collections::VecDeque;

use super::Loader;
use super::modules::{Context, Scope};
use crate::cargo::Package;
use crate::cargo::build_script::Outcome;
use crate::lints::is_denied;
use crate::platform::{self, Facts};
use crate::syntax::{Kind, Token, Tokens, any_token, fragment, mentions};

/// Attributes that change no behaviour, or that only a crate's root may have.
const DROPPED: &[&str] = &[
    "allow",
    "clippy",
    "crate_name",
    "crate_type",
    "deny",
    "deprecated",
    "diagnostic",
    "doc",
    "expect",
    "feature",
    "forbid",
    "must_use",
    "no_builtins",
    "no_std",
    "recursion_limit",
    "rustfmt",
    "type_length_limit",
    "warn",
];

/// Conditions that never hold in a build that is run as a solution.
const NEVER: [&str; 6] = ["test", "doc", "doctest", "docsrs", "miri", "clippy"];

/// What is known of a condition in `package` before the judge's compiler starts.
fn fact(package: &Package, build: &Outcome, name: &str, value: Option<&str>) -> Option<bool> {
    if name == "feature" {
        return Some(package.features.contains(value?));
    }
    let written = value.map_or_else(|| name.to_owned(), |value| format!("{name}={value:?}"));
    if build.cfgs.contains(&written) {
        return Some(true);
    }
    // A judge may set conditions of its own, such as `ONLINE_JUDGE`, for the user's code to test.
    let may_be_set = package.is_local && package.build_script.is_none() && !NEVER.contains(&name);
    (!platform::is_builtin(name) && !may_be_set).then_some(false)
}

/// Writes `all()` or `any()` for each condition that `facts` decides.
fn settle_list(predicate: &mut Vec<Token>, facts: Facts<'_>) {
    let parts = std::mem::take(predicate);
    for part in parts.split_inclusive(|token| token.is(",")) {
        let (part, comma) = part.split_at(part.seek(0, &[","]).unwrap_or(part.len()));
        match (part, platform::evaluate(part, facts)) {
            ([operator, list], _) if list.kind == Kind::Group => {
                let mut list = list.clone();
                settle_list(list.inner_mut(), facts);
                predicate.extend([operator.clone(), list]);
            }
            ([first, ..], Some(holds)) => {
                let mut operator = first.clone();
                operator.text = if holds { "all" } else { "any" }.into();
                predicate.extend([operator, Token::group("(", Vec::new())]);
            }
            _ => predicate.extend_from_slice(part),
        }
        predicate.extend_from_slice(comma);
    }
}

/// Settles each `cfg(..)`, `cfg!(..)` and `cfg_attr(..)` in this list as a condition of `package`.
pub fn settle_conditions(tokens: &mut [Token], package: &Package, build: &Outcome) {
    settle_each(tokens, &|name, value| fact(package, build, name, value));
}

fn settle_each(tokens: &mut [Token], facts: Facts<'_>) {
    for at in 0..tokens.len() {
        let is_other = tokens.is_any(at.wrapping_sub(2), &[".", "fn", "$"]);
        if let Some(length) = condition_at(tokens, at).filter(|_| !is_other).map(<[Token]>::len) {
            let list = tokens[at].inner_mut();
            let attributes = list.split_off(length);
            settle_list(list, facts);
            list.extend(attributes);
        }
    }
}

/// The condition in the group at `at`, if that belongs to `cfg`, `cfg!` or `cfg_attr`.
pub(super) fn condition_at(tokens: &[Token], at: usize) -> Option<&[Token]> {
    let list = tokens.is(at, "(").then(|| tokens[at].inner())?;
    if tokens.follows(at, &["cfg_attr"]) {
        return list.split(|token| token.is(",")).next();
    }
    (tokens.follows(at, &["cfg"]) || tokens.follows(at, &["cfg", "!"])).then_some(list)
}

impl Loader<'_> {
    fn holds(&self, predicate: &[Token]) -> Option<bool> {
        platform::evaluate(predicate, &|name, value| fact(self.package, self.build, name, value))
    }

    pub(super) fn settle(&self, tokens: &mut [Token]) {
        if self.is_solution() {
            // The rest means the same to bare rustc, so it stays as the user wrote it.
            let is_on = |feature: &str| self.package.features.contains(feature).then_some(true);
            settle_each(tokens, &|name, value| is_on(value.filter(|_| name == "feature")?));
        } else {
            settle_conditions(tokens, self.package, self.build);
        }
    }

    /// A macro may be handed `cfg(..)`, or just `feature = ".."`, to put in an attribute.
    pub(super) fn settle_arguments(&self, tokens: &mut Vec<Token>) {
        self.settle(tokens);
        for at in (0..tokens.len()).rev().filter(|_| !self.has_rule_for_feature) {
            let is_format_argument = || tokens[..at].iter().any(|it| it.text.contains("{feature"));
            let is_condition = tokens.reads(at, &["feature", "="]) && !tokens.follows(at, &["let"]);
            let name = tokens.get(at + 2).filter(|_| is_condition && !is_format_argument());
            let Some(name) = name.and_then(Token::string) else { continue };
            let is_on = self.package.features.contains(&name);
            if self.package.declared_features.contains(&name) && (is_on || !self.is_solution()) {
                tokens.splice(at..at + 3, fragment(if is_on { " all()" } else { " any()" }));
            }
        }
    }

    pub(super) fn apply_attributes(&self, tokens: &mut Vec<Token>, scope: &Scope) {
        let mut rest = VecDeque::from(std::mem::take(tokens));
        tokens.reserve(rest.len());
        let may_drop = !self.is_solution() && scope.context != Context::Arguments;
        while let Some(token) = rest.pop_front() {
            if token.kind == Kind::Doc && !self.is_solution() {
                if may_drop || token.is("//!") {
                    hand_gap_on(&token, &mut rest);
                } else {
                    tokens.extend(fragment(&format!("{}#[doc = \"\"]", token.gap)));
                }
                continue;
            }
            let is_inner = rest.front().is_some_and(|next| next.is("!"));
            let brackets = usize::from(is_inner);
            if !token.is("#") || !rest.get(brackets).is_some_and(|next| next.is("[")) {
                tokens.push(token);
                continue;
            }
            let attribute = rest[brackets].inner();
            let parts: Vec<&[Token]> =
                attribute.get(1).map_or(Vec::new(), |it| it.inner().split_commas().collect());
            let is_condition = attribute.is_any(0, &["cfg", "cfg_attr"]) && !scope.is_exported;
            let holds = parts.first().filter(|_| is_condition).and_then(|it| self.holds(it));
            let is_cfg = attribute.is(0, "cfg");
            // This holds in no crate, so not in the caller of an exported macro either.
            let never = |name: &str, _: Option<&str>| NEVER.contains(&name).then_some(false);
            let is_never = is_cfg
                && parts.first().and_then(|it| platform::evaluate(it, &never)) == Some(false);
            let is_test = matches!(attribute, [only] if only.is("test"));
            let is_for_tests =
                !self.is_solution() && (is_never || is_test && scope.context != Context::Arguments);
            let is_idle = |attribute: &[Token]| {
                // An exported macro's code lands outside its crate's module, where warnings are on.
                let is_needed = attribute.is_any(0, &["allow", "expect"])
                    && (scope.is_exported || any_token(attribute, &is_denied));
                attribute.is_any(0, DROPPED) && !is_needed
            };
            let is_idle = is_idle(attribute)
                || attribute.is(0, "cfg_attr") && parts.iter().skip(1).all(|it| is_idle(it));

            let may_drop = may_drop && !(scope.is_repeated && mentions(attribute, &["$"]));
            if may_drop && (is_idle || holds == Some(is_cfg)) {
                rest.drain(..=brackets);
                hand_gap_on(&token, &mut rest);
            } else if may_drop && holds == Some(true) {
                let implied: Vec<Vec<Token>> =
                    parts[1..].iter().map(|part| part.to_vec()).collect();
                rest.drain(..=brackets);
                for mut attribute in implied.into_iter().rev() {
                    attribute[0].gap = "".into();
                    rest.push_front(Token::group("[", attribute));
                    is_inner.then(|| rest.push_front(Token::new(Kind::Punct, "!")));
                    rest.push_front(token.clone());
                }
            } else if may_drop && is_cfg && is_inner && holds == Some(false) {
                return tokens.clear();
            } else {
                if !scope.is_exported {
                    self.settle(rest[brackets].inner_mut());
                }
                let is_off = !is_inner && (is_cfg && holds == Some(false) || is_for_tests);
                tokens.push(token);
                if is_off {
                    self.drop_target(tokens, &mut rest, scope, is_for_tests);
                }
            }
        }
    }
}

/// Lets the next token take the place of one that is dropped.
fn hand_gap_on(dropped: &Token, rest: &mut VecDeque<Token>) {
    if let Some(next) = rest.front_mut() {
        if next.gap.contains('/') && next.gap.trim_start_matches(' ').starts_with('\n') {
            next.gap = format!("{}{}", dropped.gap, next.gap.trim_start()).into();
        } else if !dropped.gap.is_empty() {
            next.gap = dropped.gap.clone();
        }
    }
}
