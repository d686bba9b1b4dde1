//! Expands `macro_rules!` calls, only to learn which items they define. No expansion is written
//! out, so hygiene does not matter here.

use rustc_hash::FxHashMap;

use super::{Kind, Token, Tokens, find_all, fragments};

/// rustc's own default limit on nested expansions.
pub const MAX_DEPTH: usize = 128;

type Bindings<'t> = FxHashMap<&'t str, Binding<'t>>;

enum Binding<'t> {
    /// `is_optional`: the call would still match without these tokens.
    One {
        tokens: &'t [Token],
        is_opaque: bool,
        is_optional: bool,
    },
    Many(Vec<Binding<'t>>),
}

/// The pattern and the template of each rule.
pub fn rules(body: &[Token]) -> impl Iterator<Item = (&[Token], &[Token])> {
    body.windows(3).filter(|rule| rule[1].is("=>")).map(|rule| (rule[0].inner(), rule[2].inner()))
}

/// The template of each rule.
pub fn templates_mut(body: &mut [Token]) -> impl Iterator<Item = &mut Vec<Token>> {
    body.split_mut(|token| token.is("=>"))
        .skip(1)
        .filter_map(|it| Some(it.first_mut()?.inner_mut()))
}

/// Whether the group at `at` holds the rules of a `macro_rules!`.
pub fn is_definition(tokens: &[Token], at: usize) -> bool {
    at >= 3 && tokens.reads(at - 3, &["macro_rules", "!"])
}

/// Visits the rules of each macro, except of those that another macro's rules define.
pub fn each_definition_mut(tokens: &mut [Token], visit: &mut impl FnMut(&mut Vec<Token>)) {
    for at in 0..tokens.len() {
        match tokens[at].kind {
            Kind::Group if is_definition(tokens, at) => visit(tokens[at].inner_mut()),
            Kind::Group => each_definition_mut(tokens[at].inner_mut(), visit),
            _ => {}
        }
    }
}

/// What the first rule that matches expands to.
pub fn expand(body: &[Token], arguments: &[Token]) -> Option<Vec<Token>> {
    rules(body).find_map(|(pattern, template)| {
        let mut bindings = Bindings::default();
        (take(pattern, arguments, &mut bindings)? == arguments.len()).then_some(())?;
        let mut expansion = Vec::new();
        transcribe(template, &bindings, &mut Vec::new(), &mut expansion);
        Some(expansion)
    })
}

/// `$( body ) separator operator`
struct Repetition<'t> {
    body: &'t [Token],
    separator: &'t [Token],
    operator: &'t Token,
    end: usize,
}

fn repetition(tokens: &[Token], at: usize) -> Option<Repetition<'_>> {
    const OPERATORS: &[&str] = &["*", "+", "?"];
    tokens.reads(at, &["$", "("]).then_some(())?;
    let mut operator = tokens.seek(at + 2, OPERATORS)?;
    if operator == at + 2
        && tokens.is_any(operator + 1, &["*", "+"])
        && tokens[operator + 1].gap.is_empty()
    {
        operator += 1;
    }
    let (body, separator) = (tokens[at + 1].inner(), &tokens[at + 2..operator]);
    Some(Repetition { body, separator, operator: &tokens[operator], end: operator + 1 })
}

/// Matches `pattern` against the start of `input`, and says how many tokens it took.
fn take<'t>(
    pattern: &'t [Token],
    input: &'t [Token],
    bindings: &mut Bindings<'t>,
) -> Option<usize> {
    let (mut at, mut taken) = (0, 0);
    while let Some(expected) = pattern.get(at) {
        let rest = &input[taken..];
        if let Some(repetition) = repetition(pattern, at) {
            taken += take_repeated(&repetition, rest, bindings)?;
            at = repetition.end;
        } else if expected.is("$") && pattern.is(at + 2, ":") {
            let specifier = pattern.get(at + 3)?.name();
            let tokens = &rest[..fragments::length(specifier, rest)?];
            let is_opaque = matches!(specifier, "ty" | "expr" | "expr_2021" | "pat" | "pat_param");
            let binding = Binding::One { tokens, is_opaque, is_optional: false };
            bindings.insert(pattern[at + 1].name(), binding);
            (at, taken) = (at + 4, taken + tokens.len());
        } else {
            let actual = rest.first().filter(|actual| actual.text == expected.text)?;
            (take(expected.inner(), actual.inner(), bindings)? == actual.inner().len())
                .then_some(())?;
            (at, taken) = (at + 1, taken + 1);
        }
    }
    Some(taken)
}

fn take_repeated<'t>(
    repetition: &Repetition<'t>,
    input: &'t [Token],
    bindings: &mut Bindings<'t>,
) -> Option<usize> {
    let names = find_all(repetition.body, is_variable);
    let mut columns: Vec<Vec<Binding<'t>>> = names.iter().map(|_| Vec::new()).collect();
    let (mut taken, mut rounds) = (0, 0);
    let mut round = Bindings::default();
    while rounds == 0 || !repetition.operator.is("?") {
        let separator = if rounds == 0 { &[] } else { repetition.separator };
        let Some(skipped) = take(separator, &input[taken..], &mut round) else { break };
        let length = take(repetition.body, &input[taken + skipped..], &mut round);
        let Some(length) = length.filter(|&length| length > 0) else { break };
        for (name, column) in names.iter().zip(&mut columns) {
            column.extend(round.remove(name.name()));
            if let Some(Binding::One { is_optional, .. }) = column.last_mut() {
                *is_optional = repetition.separator.is_empty();
            }
        }
        (taken, rounds) = (taken + skipped + length, rounds + 1);
    }
    bindings.extend(names.iter().map(|it| it.name()).zip(columns.into_iter().map(Binding::Many)));
    (rounds > 0 || !repetition.operator.is("+")).then_some(taken)
}

/// Whether `at` holds the name in `$name`.
pub fn is_variable(tokens: &[Token], at: usize) -> bool {
    tokens.follows(at, &["$"]) && tokens.is_kind(at, Kind::Ident)
}

/// Whether `at` holds the kind in `$name:kind`.
pub fn is_specifier(tokens: &[Token], at: usize) -> bool {
    tokens.follows(at, &[":"]) && tokens.is(at.wrapping_sub(3), "$")
}

/// A variable's binding in the given round of each enclosing repetition.
fn bound<'b, 't>(
    bindings: &'b Bindings<'t>,
    name: &str,
    rounds: &[usize],
) -> Option<&'b Binding<'t>> {
    rounds.iter().try_fold(bindings.get(name)?, |binding, &round| match binding {
        Binding::Many(each) => each.get(round),
        Binding::One { .. } => Some(binding),
    })
}

fn transcribe(
    template: &[Token],
    bindings: &Bindings<'_>,
    rounds: &mut Vec<usize>,
    out: &mut Vec<Token>,
) {
    let mut at = 0;
    while let Some(token) = template.get(at) {
        let variable = template.get(at + 1).filter(|_| token.is("$"));
        if let Some(repetition) = repetition(template, at) {
            let names = find_all(repetition.body, is_variable);
            let count = names.iter().find_map(|name| match bound(bindings, name.name(), rounds)? {
                Binding::Many(each) => Some(each.len()),
                Binding::One { .. } => None,
            });
            for round in 0..count.unwrap_or(0) {
                let separator = if round == 0 { &[] } else { repetition.separator };
                transcribe(separator, bindings, rounds, out);
                rounds.push(round);
                transcribe(repetition.body, bindings, rounds, out);
                rounds.pop();
            }
            at = repetition.end;
        } else if let Some(Binding::One { tokens, is_opaque, is_optional }) =
            variable.and_then(|it| bound(bindings, it.name(), rounds))
        {
            if *is_opaque && !matches!(tokens, [only] if only.is("")) {
                let mut opaque = Token::group("", tokens.to_vec());
                opaque.is_fixed = true;
                out.push(opaque);
            } else {
                let start = out.len();
                out.extend_from_slice(tokens);
                out[start..].iter_mut().for_each(|token| token.is_fixed |= !is_optional);
            }
            at += 2;
        } else {
            let mut copy = token.shell();
            copy.is_fixed = true;
            if token.kind == Kind::Group {
                transcribe(token.inner(), bindings, rounds, copy.inner_mut());
            }
            out.push(copy);
            at += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::print::{Style, to_text};
    use crate::syntax::{fragment, mentions};

    fn expanded(rules: &str, arguments: &str) -> Option<String> {
        let expansion = expand(&fragment(rules), &fragment(arguments))?;
        assert!(!mentions(&expansion, &["$", "("]));
        Some(to_text(&expansion, Style::Exact).replace(' ', ""))
    }

    #[test]
    fn fragments_and_rounds_end_where_they_should() {
        let types = "($($t:ty)*) => { $(<$t>)|* }";
        let expressions = "($($e:expr),* $(,)?) => { $([$e])* }";
        let nested = "(@no) => {}; ($($name:ident: $($op:tt)*;)*) => {}; ($($n:ident [$($op:tt)*])*) => { $($($n $op)*;)* }";
        for (rules, arguments, expansion) in [
            (types, "u8 Map<A, B> &'a str (A, B)", Some("<u8>|<Map<A,B>>|<&'astr>|<(A,B)>")),
            (expressions, "f::<A, B>(), |a, b| a < b, c,", Some("[f::<A,B>()][|a,b|a<b][c]")),
            (nested, "a [+= <<] b []", Some("a+=a<<;;")),
            (nested, "1", None),
        ] {
            assert_eq!(expanded(rules, arguments).as_deref(), expansion);
        }
    }
}
