//! Writes tokens back as text, and records where each line came from.

use serde::{Deserialize, Serialize};

use super::{Kind, Place, Token};

/// Minified code breaks its line, where a space is due anyway, once it is this long.
const MINIFIED_WIDTH: usize = 160;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Exact,
    /// As written, but indented with tabs and without runs of empty lines.
    Commented,
    /// The same, without comments.
    Bare,
    Minified,
}

/// From line `start` of the output on, the lines are those from `place` on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub start: usize,
    pub place: Option<Place>,
}

#[derive(Default)]
pub struct Printer {
    pub text: String,
    pub runs: Vec<Run>,
    line_breaks: usize,
    line_start: usize,
    line_has_origin: bool,
    after_literal: bool,
}

pub fn to_text(tokens: &[Token], style: Style) -> String {
    let mut printer = Printer::default();
    printer.tokens(tokens, style);
    printer.text
}

impl Printer {
    /// Writes lines that come from no file.
    pub fn own_text(&mut self, text: &str) {
        self.end_line();
        self.origin(None);
        self.write(text);
    }

    pub fn end_line(&mut self) {
        if self.text.len() > self.line_start {
            self.write("\n");
        }
    }

    pub fn origin(&mut self, place: Option<Place>) {
        let start = self.line_breaks + 1;
        let continued = self.runs.last().map(|run| {
            run.place.map(|from| Place { line: from.line + (start - run.start) as u32, ..from })
        });
        if continued != Some(place) {
            self.runs.push(Run { start, place });
        }
        self.line_has_origin = true;
    }

    pub fn tokens(&mut self, tokens: &[Token], style: Style) {
        for token in tokens {
            self.gap(&token.gap, &token.text, style);
            if !self.line_has_origin && token.place.is_some() {
                self.origin(token.place.filter(|_| style != Style::Minified));
            }
            self.write(&token.text);
            self.after_literal = token.kind == Kind::Literal;
            if token.kind == Kind::Group {
                self.tokens(token.inner(), style);
                self.gap(token.last_gap(), token.closer(), style);
                self.write(token.closer());
                self.after_literal = false;
            }
        }
    }

    fn write(&mut self, text: &str) {
        for (at, _) in text.bytes().enumerate().filter(|&(_, byte)| byte == b'\n') {
            self.line_breaks += 1;
            self.line_start = self.text.len() + at + 1;
            self.line_has_origin = false;
        }
        self.text.push_str(text);
    }

    fn gap(&mut self, gap: &str, next: &str, style: Style) {
        match style {
            _ if gap.is_empty() => {}
            Style::Exact => self.write(gap),
            Style::Minified if !self.would_merge(next) => {}
            Style::Minified if self.text.len() - self.line_start > MINIFIED_WIDTH => {
                self.write("\n")
            }
            Style::Minified => self.write(" "),
            Style::Commented if gap.contains("/*") => self.write(gap),
            Style::Commented | Style::Bare => self.lines(gap, style),
        }
    }

    /// Keeps a gap's line breaks, with at most one empty line, and indents with tabs.
    fn lines(&mut self, gap: &str, style: Style) {
        let Some((above, last)) = gap.rsplit_once('\n') else { return self.write(" ") };
        for (at, line) in above.split('\n').enumerate() {
            if style == Style::Commented && line.contains("//") {
                if at == 0 {
                    self.write(" ")
                } else {
                    self.indent(line)
                }
                self.write(line.trim());
            } else if at > 0 && line.trim().is_empty() {
                self.end_line();
                if !self.text.ends_with("{\n") && !self.text.ends_with("\n\n") {
                    self.write("\n");
                }
            }
        }
        self.indent(last);
    }

    fn indent(&mut self, like: &str) {
        self.end_line();
        let blank = &like[..like.len() - like.trim_start().len()];
        self.write(&blank.replace("    ", "\t"));
    }

    /// Whether `next` would be read differently with no space before it.
    fn would_merge(&self, next: &str) -> bool {
        let (Some(last), Some(first)) = (self.text.chars().next_back(), next.chars().next()) else {
            // Text that was emptied must still part its neighbours.
            return next.is_empty();
        };
        let is_word = |character: char| {
            character.is_ascii_alphanumeric() || character == '_' || !character.is_ascii()
        };
        if is_word(last) || self.after_literal {
            return is_word(first) || "\"'#".contains(first) || self.after_literal && first == '.';
        }
        match first {
            '=' => "<>=!+-*/%^&|.".contains(last),
            '>' => "-=>".contains(last),
            '&' | '|' | '<' | ':' | '.' => last == first,
            '-' => last == '<',
            '/' | '*' => last == '/',
            '"' | '#' => last == '#',
            _ => last == '.' && first.is_ascii_digit(),
        }
    }
}

/// Removes every comment and line break, even from strings, keeping the meaning.
pub fn join_lines(tokens: &mut Vec<Token>) {
    // Only code that a `cfg` switches off is verbatim over several lines.

    tokens.retain(|it| {
        it.kind != Kind::Doc && !(it.kind == Kind::Verbatim && it.text.contains('\n'))
    });
    for token in tokens {
        if !token.gap.is_empty() {
            token.gap = " ".into();
        }
        if token.kind == Kind::Literal {
            token.text = on_one_line(token).into();
        } else if token.kind == Kind::Group {
            token.set_last_gap(if token.last_gap().is_empty() { "" } else { " " });
            join_lines(token.inner_mut());
        }
    }
}

fn on_one_line(literal: &Token) -> String {
    if !literal.text.contains('\n') {
        return literal.text.to_string();
    }
    let prefix =
        literal.text.get(..1).filter(|first| matches!(*first, "b" | "c")).unwrap_or_default();
    if literal.text[prefix.len()..].starts_with('r') {
        let value = Token::new(Kind::Literal, &literal.text[prefix.len()..]).string();
        let escaped = value.unwrap_or_default().replace('\\', "\\\\").replace('"', "\\\"");
        return format!("{prefix}\"{}\"", escaped.replace('\n', "\\n"));
    }
    let mut joined = String::new();
    let mut continues = false;
    for line in literal.text.split('\n') {
        joined.push_str(if continues { line.trim_ascii_start() } else { line });
        let backslashes = line.bytes().rev().take_while(|&byte| byte == b'\\').count();
        if backslashes % 2 == 1 {
            joined.pop();
            continues = true;
        } else if !(continues && line.trim_ascii().is_empty()) {
            joined.push_str("\\n");
            continues = false;
        }
    }
    joined.truncate(joined.len() - "\\n".len());
    joined
}
