//! Builds a problem's helper programs and makes its cases while the user writes the solution.
//!
//! A command that judges never waits for a process of such low priority, and times nothing beside
//! it. It removes a mark in the cache, and every head start then ends.

use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, thread};

use anyhow::Result;
use boj_files::{Lock, write_atomic};
use boj_pipeline::{Environment, Plan, Request};
use boj_workspace::ProblemId;

use super::options::ArchiveOption;
use crate::child;
use crate::status::Status;

/// It includes the wait for other head starts, as after the import of a contest.
const LONGEST: Duration = Duration::from_secs(180);
const POLL: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub struct Args {
    problem: ProblemId,
    #[command(flatten)]
    archive: ArchiveOption,
}

/// It only saves time, so no failure is worth a word.
pub fn begin(env: &Environment, id: &ProblemId, archive: &ArchiveOption) {
    let is_wanted = env::var_os("BOJ_HEAD_START").is_none_or(|value| value != "0");
    let start = || -> Result<()> {
        write_atomic(&env.cache_store().head_start_mark(), "")?;
        let mut command = child::of_this_tool("head-start", id, archive)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = child::detach(&mut command).spawn()?;
        thread::spawn(move || child.wait());
        Ok(())
    };
    _ = is_wanted.then(start);
}

pub fn run(args: &Args) -> Result<Status> {
    #[cfg(unix)]
    let _ = rustix::process::nice(10);
    let (env, started) = (Environment::open()?, Instant::now());
    let mark = env.cache_store().head_start_mark();
    let turn = mark.with_extension("lock");
    child::end_after(move || {
        while mark.exists() && started.elapsed() < LONGEST {
            thread::sleep(POLL);
        }
    });
    let _turn = Lock::exclusive(&turn)?;
    let request = Request { archive: args.archive.choice(), ..Request::of(Some(&args.problem)) };
    boj_pipeline::prepare(&Plan::resolve(&env, &request)?).map(|()| Status::Done)
}
