//! What a diagnosis adds to a failure: rustc's warnings, the lines that cost most, then hints.

use boj_files::{printable, shell_word, tr};
use boj_judge::Verdict;
use boj_pipeline::{Diagnosis, Hint};
use boj_workspace::ProblemId;

use super::profile;
use crate::table::grouped;
use crate::terminal::{BOLD, DIM, YELLOW, count, cut, tool};

/// Warnings after these get a line each.
const WHOLE_WARNINGS: usize = 4;
const LISTED_WARNINGS: usize = 30;
const PROFILED_LINES: usize = 3;
const COLUMNS: usize = 160;

pub fn advice(diagnosis: &Diagnosis) -> String {
    let hints = diagnosis.hints.iter().map(|hint| words(hint, diagnosis.problem.as_ref()));
    let hints = diagnosis.panic.iter().map(ToString::to_string).chain(hints);
    let label = tr!("hint:", "힌트:");
    let hints: String = hints.map(|hint| format!("  {YELLOW}{label}{YELLOW:#} {hint}\n")).collect();
    let lines = match &diagnosis.profile {
        Some((Verdict::Mle, profiled)) => profile::memory(profiled, PROFILED_LINES),
        Some((_, profiled)) => profile::time(profiled, PROFILED_LINES),
        None => String::new(),
    };
    warnings(&diagnosis.warnings) + &lines + &hints
}

fn warnings(warnings: &[String]) -> String {
    if warnings.is_empty() {
        return String::new();
    }
    let row = |line: &str| format!("    {}\n", cut(&printable(line), COLUMNS));
    let mut text = format!("  {BOLD}{}{BOLD:#}\n", tr!("rustc's warnings", "컴파일러 경고"));
    for (index, warning) in warnings.iter().enumerate().take(LISTED_WARNINGS) {
        let mut lines = warning.lines();
        if index < WHOLE_WARNINGS {
            text.extend(lines.map(row));
        } else {
            let headline = lines.next().unwrap_or_default();
            let place = lines.find_map(|line| line.trim_start().strip_prefix("--> "));
            text += &row(&format!("{}: {headline}", place.unwrap_or_default()));
        }
    }
    if let Some(left @ 1..) = warnings.len().checked_sub(LISTED_WARNINGS) {
        let more = count(left, "more warning");
        let more = tr!(
            "{more}; `cargo check` shows all",
            "경고 {left}개 더 있음. `cargo check`로 모두 볼 수 있습니다"
        );
        text += &format!("    {DIM}… {more}{DIM:#}\n");
    }
    text
}

fn words(hint: &Hint, problem: Option<&ProblemId>) -> String {
    let tool = tool();
    match hint {
        Hint::ExitBeforeFlush(place) => tr!(
            "`process::exit` at {place} ends the program without writing what an `Output` or a \
             `BufWriter` still holds; call `flush()` before it, or return from `main`",
            "{place}의 `process::exit`는 `Output`이나 `BufWriter`에 남은 내용을 출력하지 않고 \
             프로그램을 끝냅니다. 그 전에 `flush()`를 호출하거나 `main`에서 반환하세요"
        ),
        Hint::PrintOvertakes(place) => tr!(
            "the expected text came out in another order. `println!` or `print!` at {place} \
             overtakes what an `Output` or a `BufWriter` still holds; write everything through \
             one of them, or call `flush()` first",
            "정답과 내용은 같고 순서만 다릅니다. {place}의 `println!`이나 `print!`가 `Output`이나 \
             `BufWriter`에 남은 내용보다 먼저 출력됩니다. 한 가지 방법으로만 출력하거나 먼저 \
             `flush()`를 호출하세요"
        ),
        &Hint::Unbuffered(writes) => tr!(
            "the output took {} writes; collect it in a buffer\n        \
             (Rust: `shared::Output` or `BufWriter`; C++: `'\\n'`, not `endl`)",
            "출력을 {}번에 나누어 썼습니다. 버퍼에 모아서 쓰세요\n        \
             (Rust: `shared::Output`이나 `BufWriter`, C++: `endl` 대신 `'\\n'`)",
            grouped(writes)
        ),
        Hint::SlowRecursion(arguments) => {
            let arguments = Vec::from_iter(arguments.iter().map(shell_word)).join(" ");
            tr!(
                "`{tool} trace {arguments}` shows where the recursion spends its calls",
                "`{tool} trace {arguments}` 명령으로 재귀 호출이 어디에 몰리는지 볼 수 있습니다"
            )
        }
        &Hint::NearlyRight { error } => {
            let usual =
                ["1e-6", "1e-4"].into_iter().find(|it| it.parse().is_ok_and(|it: f64| error <= it));
            let tolerance = usual.unwrap_or("1e-3");
            let remedy = match problem {
                Some(id) => format!("{tool} set {id} tolerance={tolerance}"),
                None => format!("--tolerance {tolerance}"),
            };
            let finding = match error == 0.0 {
                true => tr!(
                    "the numbers are equal, but written differently",
                    "값은 같고 표기만 다릅니다"
                ),
                false => tr!(
                    "the numbers are off by {error:.1e} at most",
                    "오차가 최대 {error:.1e}입니다"
                ),
            };
            tr!(
                "{finding}; if the statement allows an error, give that tolerance, as in `{remedy}`",
                "{finding}. 문제에서 오차를 허용한다면 그 값을 지정하세요. 예: `{remedy}`"
            )
        }
        Hint::Reordered => {
            let remedy = match problem {
                Some(id) => format!("{tool} stress {id} --init checker"),
                None => "--checker FILE".to_owned(),
            };
            tr!(
                "the output has the expected tokens in another order; if several answers are \
                 right, the problem needs a checker: `{remedy}`",
                "정답과 토큰은 같고 순서만 다릅니다. 정답이 여러 개인 문제라면 체커가 필요합니다: `{remedy}`"
            )
        }
    }
}
