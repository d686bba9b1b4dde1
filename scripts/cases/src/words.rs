//! This crate's notes and faults, and their words in both languages.

use std::fmt::{self, Display, Formatter};

use boj_files::{messages, printable, tr};
use boj_workspace::Role;

use crate::notes::{Fault, Quoted, Trouble};

/// How much of an input or of stderr a message quotes.
const QUOTED_LINES: usize = 12;
const QUOTED_COLUMNS: usize = 160;

messages! {
    #[derive(Clone, Debug)]
    pub enum Note {
        Fault(fault: Fault) => "{fault}", "{fault}";
        /// The archive's checker cannot say whether an output is right.
        CheckerFailed(checker: String, message: String) => "{checker}: {message}", "{checker}: {message}";
        NoChecker =>
            "this problem has several right answers, and the archive has no checker for it; \
             set `tolerance`, or write judge/checker.*",
            "정답이 여러 가지인 문제인데 아카이브에 체커가 없습니다. `tolerance`를 설정하거나 \
             judge/checker.*를 작성하세요";
        Disagreement(a: String, b: String, input: Quoted) =>
            "the references {a} and {b} disagree; the majority decides, and a tie checks nothing, {input}",
            "정답 코드 {a}와(과) {b}의 답이 서로 다릅니다. 다수결로 정하고, 동수이면 확인하지 않습니다. {input}";
        UndefinedBehaviour(reference: String, reason: String, input: Quoted) =>
            "the reference {reference} has undefined behaviour ({reason}), so it has no say {input}",
            "정답 코드 {reference}에 정의되지 않은 동작이 있어({reason}) 그 답을 쓰지 않습니다. {input}";
        Unsteady(reference: String, input: Quoted) =>
            "the answer of the reference {reference} changes with how it is built, so it has no say {input}",
            "정답 코드 {reference}의 답이 빌드 방법에 따라 달라져서 그 답을 쓰지 않습니다. {input}";
        OverLimits(reference: String) =>
            "the reference {reference} does not pass every generated input within the limits",
            "정답 코드 {reference}이(가) 생성한 입력 일부를 제한 안에 통과하지 못합니다";
        NoInputs(validator: String, reason: String) =>
            "no input could be made from the validator {validator}: {reason}",
            "검증기 {validator}에서 입력을 만들지 못했습니다: {reason}";
        OneInput(generator: String) =>
            "every input was the same from {generator}; a generator takes its seed as its first argument",
            "{generator}의 입력이 모두 같았습니다. 생성기는 첫 번째 인자로 받은 시드를 써야 합니다";
        FewInputs(generator: String, runs: u64, distinct: u64) =>
            "{generator} gave only {distinct} distinct inputs in {runs} runs; a generator takes \
             its seed as its first argument",
            "{generator}을(를) {runs}번 실행했지만 서로 다른 입력은 {distinct}개뿐입니다. 생성기는 \
             첫 번째 인자로 받은 시드를 써야 합니다";
    }
}

messages! {
    /// Where an input came from.
    #[derive(Clone, Debug)]
    pub enum Label {
        Named(name: String) => "{name}", "{name}";
        Seeded(program: String, seed: u32) => "{program} (seed {seed})", "{program} (시드 {seed})";
        Sized(program: String, seed: u32, size: u64) =>
            "{program} (seed {seed}, size {size})", "{program} (시드 {seed}, 크기 {size})";
        Shaped(program: String, shape: String, seed: u32) =>
            "{program} (shape {shape}, seed {seed})", "{program} (형태 {shape}, 시드 {seed})";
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

pub(crate) fn wraps() -> String {
    tr!(
        "arithmetic overflows on this input; where that is meant, use wrapping_add and its kin",
        "이 입력에서 연산이 오버플로됩니다. 의도한 것이라면 wrapping_add 같은 메서드를 쓰세요"
    )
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
            "정답 코드 {name}이(가) {}초 안에 답을 내지 못했습니다",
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
