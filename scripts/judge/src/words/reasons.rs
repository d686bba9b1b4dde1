//! Why a run or a case ended as it did. Each is one printable line.

use std::fmt;
use std::time::Duration;

use boj_files::{messages, printable, tr};

use super::summary;
use crate::Exit;
use crate::limits::MB;
use crate::sys::describe_crash;

messages! {
    #[derive(Clone, Debug, Default)]
    pub(crate) enum Reason {
        #[default]
        None => "", "";
        /// A program's own words.
        Said(text: String) => "{}", "{}", summary(text);
        Panicked(place_and_text: String) => "panicked at {}", "패닉 발생, {}", summary(place_and_text);
        Ended(exit: Exit) => "{exit}", "{exit}";
        EndedWith(exit: Exit, cause: Box<Reason>) => "{exit}: {cause}", "{exit}: {cause}";
        Cpu(limit: Duration) => "used more than {} s of CPU time", "CPU 시간이 {}초를 넘었습니다", limit.as_secs_f32();
        Idle(wall: Duration) => "still asleep or waiting after {:.1} s",
            "{:.1}초가 지나도록 멈춰 있거나 입력을 기다립니다", wall.as_secs_f64();
        Memory(limit_mb: u64) => "used more than {limit_mb} MB", "메모리 사용량이 {limit_mb} MB를 넘었습니다";
        Output(limit_bytes: u64) => "wrote more than {} MB", "출력이 {} MB를 넘었습니다",
            megabytes(*limit_bytes);
        Flood => "ran out of time while writing far more than the expected output",
            "정답보다 훨씬 많이 출력하다가 시간 제한을 넘었습니다";

        Token(line: u64, wanted: String, got: String) => "line {line}: expected {}, got {}",
            "{line}번째 줄: 정답은 {}, 출력은 {}", token(wanted), token(got);
        Spacing(line: u64, wanted: String, got: String) => "line {line}: the spacing differs: expected \"{}\", got \"{}\"",
            "{line}번째 줄: 공백이 다릅니다. 정답은 \"{}\", 출력은 \"{}\"", printable(wanted), printable(got);

        Rejected(role: Role, exit: Exit) => "the {role} rejected the output with {exit}",
            "{role}가 오답으로 판정했습니다({exit})";
        Asserted(role: Role, assertion: Box<Reason>) => "an assertion of the {role} rejected the output: {assertion}",
            "{role}의 assert가 출력을 거부했습니다: {assertion}";
        Failed(role: Role, cause: Box<Reason>) => "the {role} failed: {cause}", "{role} 실행에 실패했습니다: {cause}";
        Scored(score: f64) => "score {score}", "{score}점";
        ScoredWith(score: f64, text: String) => "score {score}: {}", "{score}점: {}", summary(text);
        BadScore(text: String, file: &'static str) => "the validator wrote `{}` in {file}, which is no valid score",
            "채점 프로그램이 {file}에 쓴 `{}`은(는) 올바른 점수가 아닙니다", summary(text);
    }
}

/// Whole ones, unless there is not even one.
fn megabytes(bytes: u64) -> f32 {
    if bytes < MB { bytes as f32 / MB as f32 } else { (bytes / MB) as f32 }
}

fn token(text: &str) -> String {
    if text.is_empty() { tr!("the end of the output", "(끝)") } else { printable(text) }
}

messages! {
    /// What follows a [`Reason`].
    #[derive(Debug)]
    pub(crate) enum Remark {
        EmptyAnswer => " (the expected file is empty, so the checker had no answer)",
            " (정답 파일이 비어 있어 체커가 정답 없이 채점했습니다)";
        NoAnswer => " (there is no expected file, so the checker had no answer)",
            " (정답 파일이 없어 체커가 정답 없이 채점했습니다)";
        AnswerInCp949 => " (the expected file is saved as CP949; save it as UTF-8)",
            " (정답 파일이 CP949로 저장되어 있습니다. UTF-8로 저장하세요)";
        OutputInCp949 => " (the output is in CP949, not UTF-8)", " (출력이 UTF-8이 아니라 CP949입니다)";
        BadInput(error: anyhow::Error) => " ({error})", " ({error})";
        LetterCase => " (only the letter case differs; the setting `letter-case = \"any\"` accepts that)",
            " (대소문자만 다릅니다. `letter-case = \"any\"`로 설정하면 정답으로 처리합니다)";
        Unread => "; it has not read what the interactor wrote", ". 인터랙터가 보낸 내용을 읽지 않았습니다";
        Silent => "; the interactor is waiting for it: it sleeps, expects more input, or has not flushed its output",
            ". 인터랙터가 출력을 기다리고 있습니다. 풀이가 멈춰 있거나, 입력을 더 기다리거나, 출력을 flush하지 않았습니다";
        OpenLine => "; its last line reached the interactor without a line break",
            ". 마지막 줄이 줄바꿈 없이 인터랙터에 전달되었습니다";
        Unanswered => "; its last line reached the interactor, which waits for more",
            ". 마지막 줄은 인터랙터에 전달되었고, 인터랙터는 출력을 더 기다리고 있습니다";
    }
}

messages! {
    /// Each Korean one ends in a vowel, for the particle that follows.
    #[derive(Clone, Copy, Debug)]
    pub(crate) enum Role {
        Checker => "checker", "체커";
        Interactor => "interactor", "인터랙터";
    }
}

messages! {
    /// What is put among a program's or a compiler's own lines.
    #[derive(Debug)]
    pub(crate) enum Notice {
        LeftOut(bytes: usize) => "\n… {bytes} bytes left out …\n", "\n… {bytes}바이트 생략 …\n";
        CompilerStopped => "the compiler was stopped for taking too much time or memory\n",
            "컴파일러가 시간이나 메모리를 너무 많이 써서 중단했습니다\n";
    }
}

messages! {
    #[derive(Debug)]
    #[allow(dead_code, reason = "each system has only some of them")]
    pub(crate) enum Crash {
        Segmentation => "segmentation fault", "세그멘테이션 오류";
        Access => "access violation", "액세스 위반";
        Bus => "bad memory access", "잘못된 메모리 접근";
        Stack => "stack overflow", "스택 오버플로";
        Heap => "heap corruption", "힙 손상";
        Abort => "aborted", "실행 중단";
        Arithmetic => "arithmetic error, such as a division by zero", "0으로 나누기 등의 산술 오류";
        Trap => "illegal instruction or trap", "잘못된 명령 또는 트랩";
        Pipe => "wrote to a closed pipe", "닫힌 파이프에 출력";
        Library => "a DLL is missing", "DLL 없음";
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, kind) =
            if let Self::Crash(code) = *self { describe_crash(code) } else { (None, None) };
        formatter.write_str(&match (*self, name) {
            (Self::Status(status), _) => tr!("exit status {status}", "종료 코드 {status}"),
            (_, Some(name)) => name.to_owned(),
            (Self::Crash(code), _) if cfg!(windows) => tr!("exception {code:#X}", "예외 {code:#X}"),
            (Self::Crash(signal), _) => tr!("signal {signal}", "시그널 {signal}"),
        })?;
        kind.map_or(Ok(()), |kind| write!(formatter, " ({kind})"))
    }
}
