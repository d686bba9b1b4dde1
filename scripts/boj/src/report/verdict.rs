//! A verdict's words and colour.

use std::env;

use anstyle::Style;
use boj_judge::Verdict;
use boj_workspace::{Locale, Settings};

use crate::terminal::{GREEN, RED, YELLOW};

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GREEN,
        Verdict::Wa | Verdict::Re | Verdict::Ce => RED,
        _ => YELLOW,
    }
}

/// In Korean they are BOJ's own.
pub fn verdict_words(verdict: Verdict, settings: &Settings) -> &'static str {
    let (english, korean) = match verdict {
        Verdict::Ac => ("Accepted", "맞았습니다!!"),
        Verdict::Wa => ("Wrong answer", "틀렸습니다"),
        Verdict::Pe => ("Presentation error", "출력 형식이 잘못되었습니다"),
        Verdict::Tle => ("Time limit exceeded", "시간 초과"),
        Verdict::Mle => ("Memory limit exceeded", "메모리 초과"),
        Verdict::Ole => ("Output limit exceeded", "출력 초과"),
        Verdict::Re => ("Runtime error", "런타임 에러"),
        Verdict::Ce => ("Compile error", "컴파일 에러"),
        Verdict::Je => ("Judge error", "채점 프로그램 오류"),
    };
    match settings.locale.unwrap_or_else(system_locale) {
        Locale::English => english,
        Locale::Korean => korean,
    }
}

fn system_locale() -> Locale {
    let from_shell = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(|variable| env::var(variable).ok().filter(|value| !value.is_empty()));
    let name = from_shell.or_else(sys_locale::get_locale).unwrap_or_default();
    match name.split(['_', '-', '.']).next() {
        Some("ko") => Locale::Korean,
        _ => Locale::English,
    }
}
