//! `boj new --from DIR`.

use std::path::Path;

use anyhow::{Result, ensure};
use boj_files::{display_path, printable};
use boj_pipeline::Environment;
use boj_workspace::Archive;
use boj_workspace::moving::{Legacy, Move, Reason, Remark};
use indicatif::{ProgressBar, ProgressIterator};

use crate::status::Status;
use crate::terminal::{count, note, say, tool};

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
    let (workspace, shown) = (env.workspace()?, display_path(folder));
    ensure!(
        !folder.is_file(),
        "name the problem that {shown} solves, as in `boj new 1000 --from FILE`"
    );
    let legacy = if options.cp949 { Legacy::Cp949 } else { Legacy::Refuse };
    let Move { arrivals, already_here, mut unplaced, mut notes, others } =
        Move::of(folder, workspace, legacy)?;
    if !options.dry_run {
        let progress = ProgressBar::new(arrivals.len() as u64);
        for arrival in arrivals.iter().progress_with(progress) {
            notes.extend(arrival.create(workspace, archive)?);
        }
    }

    let mut variants = 0;
    for arrival in &arrivals {
        let is_variant = arrival.id.original().is_some();
        variants += usize::from(is_variant);
        if options.dry_run || is_variant {
            say!("{} -> {}", printable(&arrival.solution.path), arrival.id.folder_name());
        }
    }
    for Remark { path, reason } in &notes {
        note(format_args!("{}: {reason}", printable(path)));
    }
    let (programs, others): (Vec<String>, Vec<String>) =
        others.into_iter().partition(|path| env.builder().knows(Path::new(path)));
    unplaced.extend(programs.into_iter().map(|path| Remark { path, reason: Reason::NotRust }));
    for Remark { path, reason } in &unplaced {
        say!("not placed: {}: {}", printable(path), printable(&reason.to_string()));
    }
    ensure!(arrivals.len() + already_here > 0, "found no solution to move in from {shown}");

    let verb = if options.dry_run { "Would move in" } else { "Moved in" };
    say!(
        "{verb} {} ({variants} as variants); {already_here} already here, {} not placed, {} left aside.",
        count(arrivals.len(), "solution"),
        unplaced.len(),
        count(others.len(), "other file"),
    );
    if archive.is_none() && arrivals.len() > variants {
        say!("Without --archive, a problem has no cases or limits until you import it.");
    }
    if !unplaced.is_empty() {
        say!("  {} new NUMBER --from FILE   place a Rust file yourself", tool());
    }
    if !options.dry_run && !arrivals.is_empty() {
        say!("  {} check --all              see that everything compiles", tool());
    }
    Ok(Status::Done)
}
