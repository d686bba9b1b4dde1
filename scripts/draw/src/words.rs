//! Every message of this crate.

use std::fmt;

use boj_files::{localized, printable, tr};

use crate::Error;
use crate::reading::Objection;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Foreign => tr!(
                "it is written on neither testlib nor `kit`",
                "testlib이나 `kit`으로 작성하지 않았습니다"
            ),
            Self::Rejected(errors) => {
                let first =
                    printable(errors.lines().find(|it| it.contains("error")).unwrap_or(errors));
                tr!(
                    "it does not compile for running backwards: {first}",
                    "거꾸로 실행하도록 컴파일할 수 없습니다: {first}"
                )
            }
            Self::NoValidInput => {
                tr!("no input was found that it accepts", "검사를 통과하는 입력을 찾지 못했습니다")
            }
            Self::Dies(how) => {
                let how = printable(how.trim());
                tr!("it keeps crashing or hanging: {how}", "계속 비정상 종료하거나 멈춥니다: {how}")
            }
            Self::Other(error) => format!("{error:#}"),
        })
    }
}

pub fn objection(line: usize, objection: &Objection) -> String {
    let named = |name: &str| {
        if name.is_empty() { localized("a value", "값").to_owned() } else { name.to_owned() }
    };
    let text = match objection {
        Objection::Check(message) if message.is_empty() => {
            tr!("a check failed", "검사를 통과하지 못했습니다")
        }
        Objection::Check(message) => message.clone(),
        Objection::Range { name, low, high } => {
            tr!(
                "expected {} in {low}..={high}",
                "{}: {low}..={high} 범위의 수가 와야 합니다",
                named(name)
            )
        }
        Objection::Pattern { name, pattern } => {
            tr!("expected {} to match {pattern}", "{}: {pattern} 형식이어야 합니다", named(name))
        }
        Objection::Text(text) => tr!("expected {text:?}", "{text:?} 문자가 와야 합니다"),
        Objection::Surplus => tr!("expected the end of the file", "파일이 끝나야 합니다"),
    };
    tr!("line {line}: {text}", "{line}번째 줄: {text}")
}
