//! The macros that read files or cargo's variables, neither of which the judge has.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use boj_files::cannot_read;

use super::modules::{Context, Scope};
use super::{Loader, Program};
use crate::syntax::item::Item;
use crate::syntax::print::{Style, join_lines, to_text};
use crate::syntax::{Kind, Token, Tokens, fragment};
use crate::words::{Flaw, Warning};

const NAMES: &[&str] = &["env", "option_env", "include", "include_str", "include_bytes"];

impl Loader<'_> {
    /// Replaces the call whose name is at `at`, if it is such a macro. Returns where to go on.
    pub(super) fn builtin_macro(
        &mut self,
        tokens: &mut Vec<Token>,
        at: usize,
        scope: &Scope,
    ) -> Result<Option<usize>> {
        if tokens.is(at, "cfg") && !scope.is_exported {
            self.settle(&mut tokens[at..at + 3]);
            return Ok(Some(at + 3));
        }
        let mut start = at;
        if tokens.follows(at, &["std", "::"]) || tokens.follows(at, &["core", "::"]) {
            start -= 2 + usize::from(tokens.follows(at - 2, &["::"]));
        }
        let name = tokens[at].shell();
        if !name.is_any(NAMES) || tokens.is_after(start, &["::", "$"]) {
            return Ok(None);
        }
        let argument =
            tokens[at + 2].inner().split_commas().next().and_then(|it| self.constant(it));
        let Some(argument) = argument else { return Ok(None) };
        let mut end = at + 3;
        let mut replacement = match name.text.as_str() {
            "env" | "option_env" => {
                let Some(value) = self.portable_variable(&name, &argument) else { return Ok(None) };
                let literal = format!("{value:?}");
                fragment(&if name.is("env") { literal } else { format!("Some({literal})") })
            }
            "include_str" => {
                let path = self.included(&name, &argument)?;
                let text = fs::read_to_string(&path).with_context(|| cannot_read(&path))?;
                vec![Token::new(Kind::Literal, format!("{text:?}"))]
            }
            "include_bytes" => {
                let path = self.included(&name, &argument)?;
                let bytes = fs::read(&path).with_context(|| cannot_read(&path))?;
                vec![Token::new(Kind::Literal, format!("b\"{}\"", bytes.escape_ascii()))]
            }
            _ => {
                let code = self.included_code(&name, &argument, scope)?;
                let is_items =
                    Item::parse(&code).is_some_and(|it| it.is_whole()) || code.is_empty();
                end += usize::from(is_items && tokens.is(end, ";"));
                // Parentheses around an assigned value would draw a warning.
                let is_assigned = tokens.follows(start, &["="])
                    && tokens.is(end, ";")
                    && !tokens.is_any(start.wrapping_sub(2), &["=", "!", "<", ">"]);
                let is_bare = is_items || is_assigned && scope.context == Context::Code;
                if is_bare { code } else { vec![Token::group("(", code)] }
            }
        };
        // A call that took several lines leaves them behind, for the lines below to keep their numbers.
        let call = to_text(&tokens[start..end], Style::Exact);
        let lines = call[tokens[start].gap.len()..].matches('\n').count();
        if lines > 0 && self.is_solution() {
            replacement.push(Token::verbatim("").after(&"\n".repeat(lines)));
        }
        if let Some(first) = replacement.first_mut() {
            first.gap = tokens[start].gap.clone();
        }
        let next = start + replacement.len();
        tokens.splice(start..end, replacement);
        Ok(Some(next))
    }

    /// The value of a string literal, or of `concat!` and `env!` over them.
    fn constant(&self, tokens: &[Token]) -> Option<String> {
        match tokens {
            [literal] => literal.string(),
            [.., name, _, list] if name.is("concat") => {
                list.inner().split_commas().map(|it| self.constant(it)).collect()
            }
            [.., name, _, list] if name.is("env") => {
                self.variable(&list.inner().first()?.string()?)
            }
            _ => None,
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        if name == "OUT_DIR" && self.package.build_script.is_some() {
            return self.build.out_dir.to_str().map(str::to_owned);
        }
        let set_by_script = self.build.env.iter().rfind(|(key, _)| key == name);
        set_by_script.map(|(_, value)| value.clone()).or_else(|| self.package.variable(name))
    }

    /// As `variable`, but a folder of this machine becomes `.`, with a warning.
    fn portable_variable(&mut self, call: &Token, name: &str) -> Option<String> {
        let value = self.variable(name)?;
        if !Path::new(&value).is_absolute() {
            return Some(value);
        }
        self.warnings.insert(Warning::LocalPath(self.sources.at(call.place), name.to_owned()));
        Some(".".to_owned())
    }

    fn included(&mut self, call: &Token, relative: &str) -> Result<PathBuf> {
        let folder = self.open.last().and_then(|file| file.parent()).unwrap_or(Path::new(""));
        let path = boj_files::tidy_path(folder.join(relative));
        if !self.exists(&path) {
            return Err(self.fault(call, Flaw::NoIncludedFile(path)));
        }
        Ok(path)
    }

    fn included_code(&mut self, call: &Token, relative: &str, scope: &Scope) -> Result<Vec<Token>> {
        let path = self.included(call, relative)?;
        if self.open.contains(&path) {
            return Err(self.fault(call, Flaw::IncludesItself(path)));
        }

        let mut code = std::mem::take(self.walk_file(&path, scope)?.inner_mut());
        if self.is_solution() {
            join_lines(&mut code);
        }
        Ok(code)
    }
}

/// Warns of what is left in the kept code that only cargo could have answered.
pub fn report_leftovers(program: &mut Program) {
    let is_include =
        |list: &[Token], at: usize| list.is_any(at, &NAMES[2..]) && list.is_macro_call(at);
    let calls = program.find_all(is_include).into_iter();
    let warnings =
        Vec::from_iter(calls.map(|it| Warning::OpenInclude(program.sources.at(it.place))));
    program.warnings.extend(warnings);
}
