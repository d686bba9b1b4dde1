//! The line that says what a verdict rests on.

use boj_cases::Basis;
use boj_files::tr;
use boj_pipeline::{Caveat, Outcome};

use crate::terminal::{DIM, YELLOW, count, printable_lines};

/// The lines above a verdict.
pub fn grounds(outcome: &Outcome) -> String {
    let caveat = |it: &Caveat| format!("\n{YELLOW}{}{YELLOW:#}", printable_lines(&it.to_string()));
    let caveats = String::from_iter(outcome.caveats.iter().map(caveat));
    format!("{DIM}{}{DIM:#}{caveats}", describe(&outcome.basis))
}

/// What the verdict's own line adds, if the solution passed. Each starts with its separator.
pub fn reservations(outcome: &Outcome) -> String {
    let basis = &outcome.basis;
    let has_samples_only = basis.samples > 0 && basis.checked() == basis.samples;
    let samples_only = tr!("; only samples were checked", ". 답은 예제만 확인했습니다");
    has_samples_only.then_some(samples_only).unwrap_or_default()
}

pub fn describe(basis: &Basis) -> String {
    let Basis { samples, own, archive, package, unchecked, largest_input_bytes: bytes } = *basis;
    let in_english = count(samples, "sample");
    let parts = [
        (samples, tr!("{in_english}", "예제 {samples}개")),
        (own, tr!("{own} of your own cases", "내 케이스 {own}개")),
        (archive, tr!("{archive} from the archive", "아카이브의 케이스 {archive}개")),
        (package, tr!("{package} from the package", "패키지의 케이스 {package}개")),
    ];
    let parts =
        Vec::from_iter(parts.into_iter().filter(|(number, _)| *number > 0).map(|(_, words)| words));
    let mut text = match parts.join(", ") {
        _ if parts.is_empty() => tr!("No answer was checked", "답을 확인한 케이스가 없습니다"),
        _ if own + archive + package == 0 => tr!("Based on the samples only", "근거: 예제뿐입니다"),
        parts => tr!("Based on {parts}", "근거: {parts}"),
    };
    if unchecked > 0 {
        text += &tr!(
            "; {unchecked} ran unchecked",
            ". {unchecked}개는 답을 확인하지 않고 실행했습니다"
        );
    }
    let (kilobytes, large) = (bytes.div_ceil(1024), Basis::LARGE_INPUT_BYTES >> 10);
    text + &match bytes > Basis::LARGE_INPUT_BYTES {
        true => tr!(
            ". The largest input timed was {kilobytes} KB.",
            ". 시간을 잰 가장 큰 입력은 {kilobytes} KB입니다."
        ),
        false => tr!(
            ". No large input (over {large} KB) was timed.",
            ". 큰 입력({large} KB 초과)으로는 시간을 재지 않았습니다."
        ),
    }
}
