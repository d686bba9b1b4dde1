//! The words for notes and faults, in both languages.

use std::fmt::{self, Display, Formatter};

use boj_files::{printable, tr};
use boj_workspace::Role;

use crate::notes::{Fault, Label, Note, Quoted, Trouble};

/// How much of an input or of stderr a message quotes.
const QUOTED_LINES: usize = 12;
const QUOTED_COLUMNS: usize = 160;

impl Display for Note {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Fault(fault) => fault.to_string(),
            Self::CheckerFailed { checker, message } => format!("{checker}: {message}"),
            Self::NoChecker => tr!(
                "this problem has several right answers, and the archive has no checker for it; \
                 set `tolerance`, or write judge/checker.*",
                "정답이 여러 가지인 문제인데 아카이브에 체커가 없습니다. `tolerance`를 설정하거나 \
                 judge/checker.*를 작성하세요"
            ),
            Self::Disagreement { references: [a, b], second_agrees: false, input } => tr!(
                "the references {a} and {b} disagree {input}",
                "정답 프로그램 {a}와(과) {b}의 답이 서로 다릅니다. {input}"
            ),
            Self::Disagreement { references: [a, b], second_agrees: true, input } => tr!(
                "the references {a} and {b} disagree, and the second agrees with you, {input}",
                "정답 프로그램 {a}와(과) {b}의 답이 서로 다르고, 뒤의 것은 이 풀이와 답이 같습니다. {input}"
            ),
        })
    }
}

impl Display for Fault {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if let Some(label) = &self.making {
            formatter
                .write_str(&tr!("no input from {label}: ", "{label}의 입력을 얻지 못했습니다: "))?;
        }
        formatter.write_str(&trouble(&self.program, &self.trouble))?;
        self.reading.iter().try_for_each(|input| write!(formatter, "\n{input}"))
    }
}

fn trouble(name: &str, trouble: &Trouble) -> String {
    match trouble {
        Trouble::Unusable(reason) => reason.clone(),
        Trouble::Failed { role, message, stderr } => {
            let lines: Vec<&str> = stderr.trim().lines().collect();
            let end = quote(&lines[lines.len().saturating_sub(QUOTED_LINES)..].join("\n"));
            let noun = role.noun();
            match role {
                Role::Validator => tr!(
                    "the validator {name} does not accept the input ({message}){end}",
                    "검증기 {name}이(가) 입력을 거부했습니다 ({message}){end}"
                ),
                _ => tr!(
                    "the {noun} {name} failed ({message}){end}",
                    "{noun} {name} 실행 실패 ({message}){end}"
                ),
            }
        }
        Trouble::TooSlow(time) => tr!(
            "the reference {name} gave no answer within {} s",
            "정답 프로그램 {name}이(가) {}초 안에 답을 내지 못했습니다",
            time.as_secs_f32()
        ),
        Trouble::PrintedNothing => {
            tr!("the generator {name} printed nothing", "생성기 {name}의 출력이 없습니다")
        }
        Trouble::QuitEarly => {
            tr!("the generator {name} quit early", "생성기 {name}이(가) 도중에 끝났습니다")
        }
        Trouble::PrintsByItself => tr!(
            "the generator {name} prints to stdout by itself; a shape returns its input as a \
             String, and eprintln! is free for debugging",
            "생성기 {name}이(가) 표준 출력에 직접 씁니다. 입력은 String으로 반환하고, \
             디버깅에는 eprintln!을 쓰세요"
        ),
    }
}

impl Display for Label {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Named(name) => name.clone(),
            Self::Seeded { program, seed } => {
                tr!("{program} (seed {seed})", "{program} (시드 {seed})")
            }
            Self::Sized { program, seed, size } => {
                tr!("{program} (seed {seed}, size {size})", "{program} (시드 {seed}, 크기 {size})")
            }
            Self::Shaped { program, shape, seed } => {
                tr!(
                    "{program} (shape {shape}, seed {seed})",
                    "{program} (형태 {shape}, 시드 {seed})"
                )
            }
        })
    }
}

impl Display for Quoted {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (label, input) = (&self.label, quote(&self.start));
        formatter.write_str(&tr!(
            "on this input from {label}:{input}",
            "{label}에서 나온 다음 입력에서:{input}"
        ))
    }
}

/// The start of `text`, each line indented on a new one.
fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for (number, line) in text.lines().enumerate().take(QUOTED_LINES + 1) {
        let end = line.char_indices().nth(QUOTED_COLUMNS).map_or(line.len(), |(end, _)| end);
        let (line, cut) = if number < QUOTED_LINES { line.split_at(end) } else { ("", "…") };
        quoted += &format!("\n    {}{}", printable(line), if cut.is_empty() { "" } else { "…" });
    }
    quoted
}
