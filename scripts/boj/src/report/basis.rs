//! The lines that say what a verdict rests on.

use boj_cases::Basis;
use boj_draw::Bound;
use boj_files::{printable, tr};
use boj_pipeline::{Caveat, Outcome};

use crate::table::grouped;
use crate::terminal::{DIM, YELLOW, count, printable_lines};

/// The lines above a verdict.
pub fn grounds(outcome: &Outcome) -> String {
    let caveat = |it: &Caveat| format!("\n{YELLOW}{}{YELLOW:#}", printable_lines(&it.to_string()));
    let caveats = String::from_iter(outcome.caveats.iter().map(caveat));
    let bounds = bounds(&outcome.bounds);
    format!("{DIM}{}{bounds}{DIM:#}{caveats}", describe(&outcome.basis))
}

/// What the verdict's own line adds, if the solution passed. Each starts with its separator.
pub fn reservations(outcome: &Outcome) -> String {
    let basis = &outcome.basis;
    let has_samples_only = basis.samples > 0 && basis.checked() == basis.samples;
    // A rule such as "N is odd" may keep a size a little under its limit.
    let short = outcome.bounds.iter().find(|it| it.reached < it.limit - it.limit / 10);
    let reservations = [
        has_samples_only.then(|| tr!("; only samples were checked", ". 답은 예제만 확인했습니다")),
        short.map(|it| tr!("; {} fell short", ". 최댓값에 못 미침: {}", printable(&it.name))),
        outcome
            .caveats
            .iter()
            .any(Caveat::is_warning)
            .then(|| tr!("; see the warning", ". 경고를 확인하세요")),
    ];
    reservations.into_iter().flatten().collect()
}

/// A line of its own, with those that fell short first. JSON has them all.
fn bounds(all: &[Bound]) -> String {
    let mut sorted = Vec::from_iter(all);
    sorted.sort_by_key(|bound| bound.reached == bound.limit);
    let shown = sorted.iter().filter(|it| it.reached < it.limit).count().max(2).min(all.len());
    let line = Vec::from_iter(sorted[..shown].iter().map(|bound| reach(bound))).join(", ");
    match all.len() - shown {
        _ if shown == 0 => line,
        0 => format!("\n{line}."),
        more => {
            tr!("\n{line}, and {more} more their limits.", "\n{line}. 그 외 {more}개도 최댓값까지.")
        }
    }
}

fn reach(Bound { name, limit, reached }: &Bound) -> String {
    let (name, limit, reached) = (printable(name), grouped(*limit), grouped(*reached));
    tr!("{name} reached {reached} of {limit}", "{name} 최대 {limit} 중 {reached}까지 확인")
}

pub fn describe(basis: &Basis) -> String {
    let Basis { samples, own, archive, package, limits, unchecked, .. } = *basis;
    let in_english = count(samples, "sample");
    let parts = [
        (samples, tr!("{in_english}", "예제 {samples}개")),
        (own, tr!("{own} of your own cases", "내 케이스 {own}개")),
        (archive, tr!("{archive} from the archive", "아카이브의 케이스 {archive}개")),
        (package, tr!("{package} from the package", "패키지의 케이스 {package}개")),
        (limits, tr!("{limits} from the validator", "검증기로 만든 케이스 {limits}개")),
    ];
    let parts =
        Vec::from_iter(parts.into_iter().filter(|(number, _)| *number > 0).map(|(_, words)| words));
    let mut text = match parts.join(", ") {
        _ if parts.is_empty() => tr!("No answer was checked", "답을 확인한 케이스가 없습니다"),
        _ if basis.checked() == samples => tr!("Based on the samples only", "근거: 예제뿐입니다"),
        parts => tr!("Based on {parts}", "근거: {parts}"),
    };
    if unchecked > 0 {
        text += &tr!(
            "; {unchecked} ran unchecked",
            ". {unchecked}개는 답을 확인하지 않고 실행했습니다"
        );
    }
    text + "."
}
