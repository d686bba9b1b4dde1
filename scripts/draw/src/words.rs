//! Every message of this crate.

use boj_files::{localized, messages, printable};

messages! {
    /// Why no input can be made from a validator.
    #[derive(Debug)]
    pub enum Error {
        Foreign =>
            "it is written on neither testlib nor `kit`", "testlib이나 `kit`으로 작성하지 않았습니다";
        Rejected(errors: String) =>
            "it does not compile for running backwards: {}",
            "거꾸로 실행하도록 컴파일할 수 없습니다: {}",
            printable(errors.lines().find(|it| it.contains("error")).unwrap_or(errors));
        NoValidInput => "no input was found that it accepts", "검사를 통과하는 입력을 찾지 못했습니다";
        Dies(how: String) =>
            "it keeps crashing, or takes too long: {}",
            "계속 비정상 종료하거나 너무 오래 걸립니다: {}", printable(how.trim());
        Other(error: anyhow::Error) => "{error:#}", "{error:#}";
    }
}

messages! {
    #[derive(Debug)]
    pub enum Objection {
        OnLine(line: usize, objection: Box<Objection>) =>
            "line {line}: {objection}", "{line}번째 줄: {objection}";
        Check(message: String) => "a check failed: {message}", "검사를 통과하지 못했습니다: {message}";
        Range(name: String, range: String) =>
            "expected {} in {range}", "{}: {range} 범위의 수가 와야 합니다", named(name);
        Pattern(name: String, pattern: String) =>
            "expected {} to match {pattern}", "{}: {pattern} 형식이어야 합니다", named(name);
        Text(text: String) => "expected {text:?}", "{text:?} 문자가 와야 합니다";
        Surplus => "expected the end of the file", "파일이 끝나야 합니다";
    }
}

fn named(name: &str) -> &str {
    if name.is_empty() { localized("a value", "값") } else { name }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(error)
    }
}
