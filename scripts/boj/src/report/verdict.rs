//! A verdict's words and colour.

use anstyle::Style;
use boj_files::localized;
use boj_judge::Verdict;

use crate::terminal::{GREEN, RED, YELLOW};

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GREEN,
        Verdict::Wa | Verdict::Re | Verdict::Ce => RED,
        _ => YELLOW,
    }
}

/// In Korean they are BOJ's own.
pub fn verdict_words(verdict: Verdict) -> &'static str {
    let (english, korean) = match verdict {
        Verdict::Ac => ("Accepted", "맞았습니다!!"),
        Verdict::Wa => ("Wrong answer", "틀렸습니다"),
        Verdict::Pe => ("Presentation error", "출력 형식이 잘못되었습니다"),
        Verdict::Pc => ("Partially correct", "부분 점수"),
        Verdict::Tle => ("Time limit exceeded", "시간 초과"),
        Verdict::Mle => ("Memory limit exceeded", "메모리 초과"),
        Verdict::Ole => ("Output limit exceeded", "출력 초과"),
        Verdict::Re => ("Runtime error", "런타임 에러"),
        Verdict::Ce => ("Compile error", "컴파일 에러"),
        Verdict::Je => ("Judge error", "채점 프로그램 오류"),
        Verdict::Nv => ("Not verified", "검증하지 못했습니다"),
    };
    localized(english, korean)
}
