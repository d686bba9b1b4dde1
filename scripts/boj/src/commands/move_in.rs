//! `boj new --from DIR`.

use std::mem;
use std::path::Path;

use anyhow::{Result, ensure};
use boj_files::{localized, printable, shell_option, tr};
use boj_pipeline::Environment;
use boj_workspace::moving::{Legacy, Move, Reason, Remark};
use boj_workspace::{Archive, Status as Solving};
use indicatif::{ProgressBar, ProgressIterator};

use crate::status::Status;
use crate::terminal::{count, note, say, steps, tell, tool};
use crate::words::Fault;

/// Files to name for each thing that there is to say; the others are counted.
const NAMED: usize = 3;

#[derive(clap::Args)]
pub struct Options {
    /// With a folder: show where each file would go, and write nothing
    /// ko: 폴더를 가져올 때: 파일이 어디로 갈지만 보여 줍니다
    #[arg(long, conflicts_with = "problem")]
    dry_run: bool,
    /// With a folder: read the files that are not UTF-8 as CP949 (EUC-KR)
    /// ko: 폴더를 가져올 때: UTF-8이 아닌 파일을 CP949(EUC-KR)로 읽습니다
    #[arg(long, conflicts_with = "problem")]
    cp949: bool,
}

pub fn run(
    env: &Environment,
    folder: &Path,
    archive: Option<&Archive>,
    options: &Options,
) -> Result<Status> {
    let (workspace, boj, from) = (env.workspace()?, tool(), shell_option("from", folder));
    ensure!(!folder.is_file(), Fault::FileOfNoProblem(folder.into()));
    let legacy = if options.cp949 { Legacy::Cp949 } else { Legacy::Refuse };
    let _alone = (!options.dry_run).then(|| workspace.lock()).transpose()?;
    let Move { problems, already_here, mut unplaced, mut notes, others } =
        Move::of(folder, workspace, legacy)?;
    let mut samples = 0;
    if !options.dry_run {
        for problem in problems.iter().progress_with(ProgressBar::new(problems.len() as u64)) {
            samples += problem.apply(workspace, archive, &mut notes)?.samples;
        }
    }

    let arrivals = Vec::from_iter(problems.iter().flat_map(|problem| &problem.arrivals));
    let variants = Vec::from_iter(arrivals.iter().copied().filter(|it| it.id.original().is_some()));
    let most = if options.dry_run { usize::MAX } else { NAMED };
    let listed = if options.dry_run { &arrivals } else { &variants };
    let places = listed.iter().map(|it| format!("{} -> {}", it.path, it.id.folder_name()));
    abridged(places.collect(), most).iter().for_each(|line| say!("{line}"));
    by_reason(&notes, most).iter().for_each(note);
    let (programs, others): (Vec<String>, Vec<String>) =
        others.into_iter().partition(|path| env.builder().knows(Path::new(path)));
    let has_unplaced_rust = !unplaced.is_empty();
    unplaced.extend(programs.into_iter().map(|path| Remark { path, reason: Reason::NotRust }));
    for line in by_reason(&unplaced, most) {
        say!("{} {line}", localized("not placed:", "가져오지 않음:"));
    }
    ensure!(!problems.is_empty(), Fault::NothingToMove(folder.into()));

    let verb = match options.dry_run {
        true => localized("Would move in", "가져올"),
        false => localized("Moved in", "가져온"),
    };
    let counted = |number: usize, noun: &str| localized(count(number, noun), format!("{number}개"));
    tell!(
        "{verb} {} ({} as variants); {already_here} already here, {} not placed, {} left aside.",
        "{verb} 풀이 {} (다른 풀이 {}개 포함), 이미 있음 {already_here}개, 가져오지 않음 {}개, 그 밖의 파일 {}",
        counted(arrivals.len(), "solution"),
        variants.len(),
        unplaced.len(),
        counted(others.len(), "other file")
    );

    if samples > 0 {
        tell!("Added {}.", "예제 {}를 추가했습니다.", counted(samples, "sample"));
    }
    if let failed @ 1.. = arrivals.iter().filter(|it| it.status == Solving::Unsolved).count() {
        let failed = counted(failed, "solution");
        tell!(
            "Marked as unsolved: {failed} that had failed.",
            "틀렸던 풀이 {failed}는 미해결로 표시합니다."
        );
    }
    if archive.is_none() && arrivals.len() > variants.len() {
        tell!(
            "Without --archive, a problem has no limits or hidden tests.",
            "--archive가 없으면 문제의 제한과 숨은 테스트는 가져오지 않습니다."
        );
    }
    let mut next = Vec::new();
    if has_unplaced_rust && !options.dry_run {
        let cp949 = if options.cp949 { " --cp949" } else { "" };
        let all = localized("list what is not placed", "가져오지 않은 파일 모두 보기");
        next.push((format!("{boj} new {from}{cp949} --dry-run"), all));
    }
    if has_unplaced_rust {
        let place = localized("place a Rust file yourself", "Rust 파일을 직접 가져오기");
        next.push((format!("{boj} new NUMBER --from FILE"), place));
    }
    if !options.dry_run && !arrivals.is_empty() {
        let check = localized("see that everything compiles", "모두 컴파일되는지 확인");
        next.push((format!("{boj} check --all"), check));
    }
    steps(&next);
    Ok(Status::Done)
}

/// At most `most` lines for each kind of reason. Other languages are never listed in full.
fn by_reason(remarks: &[Remark], most: usize) -> Vec<String> {
    let mut groups: Vec<(&Reason, Vec<String>)> = Vec::new();
    for Remark { path, reason } in remarks {
        let line = format!("{path}: {reason}");
        match groups.iter_mut().find(|it| mem::discriminant(it.0) == mem::discriminant(reason)) {
            Some((_, lines)) => lines.push(line),
            None => groups.push((reason, vec![line])),
        }
    }
    let shorten = |(reason, lines): (&Reason, Vec<String>)| match reason {
        Reason::NotRust if lines.len() > NAMED => {
            vec![tr!("{} files in other languages", "다른 언어로 쓴 파일 {}개", lines.len())]
        }
        // A dry run does not meet these.
        Reason::Incomplete(_) => abridged(lines, usize::MAX),
        _ => abridged(lines, most),
    };
    groups.into_iter().flat_map(shorten).collect()
}

fn abridged(lines: Vec<String>, most: usize) -> Vec<String> {
    let more = lines.len().checked_sub(most).filter(|&more| more > 0);
    let more = more.map(|more| tr!("… and {more} more like these", "… 외 {more}개"));
    lines.iter().take(most).map(|line| printable(line)).chain(more).collect()
}
