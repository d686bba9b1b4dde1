//! `boj stress --preview`: shows what the generator makes.

use std::sync::Arc;

use anyhow::Result;
use boj_files::{display_path, printable, tr};
use boj_pipeline::{Plan, Preview, Previewed};

use crate::report::{Audience, Live, file_excerpt};
use crate::status::Status;
use crate::terminal::{BOLD, DIM, RED, count, printable_lines};

pub fn run(plan: &Arc<Plan>, seed: u64) -> Result<Status> {
    let live = Live::start(Audience::Stdout);
    live.heading(plan, None);
    let previews = boj_pipeline::preview(plan, seed, &|event| live.progress(event))?;
    live.stop();
    for Preview { of, input, objection } in &previews {
        let name = &match of {
            Previewed::Run(run) => tr!("run {run}", "{run}번째 실행"),
            Previewed::HiddenCase(shape) => tr!("hidden case {shape}", "숨은 케이스 {shape}"),
        };
        let bytes = input.metadata()?.len() as usize;
        let (size, path) = (count(bytes, "byte"), display_path(input));
        let size = tr!("{size}", "{bytes}바이트");
        live.say(&format!("\n  {BOLD}{}{BOLD:#}, {size} {DIM}{path}{DIM:#}", printable(name)));
        live.say(file_excerpt(input).trim_end());
        if let Some(objection) = objection {
            live.say(&format!("  {RED}{}{RED:#}", printable_lines(objection)));
        }
    }
    live.say(&tr!(
        "\nThe runs are those of --seed {seed}.",
        "\n위 실행은 --seed {seed} 기준입니다."
    ));
    let are_valid = previews.iter().all(|preview| preview.objection.is_none());
    Ok(if are_valid { Status::Done } else { Status::Unable })
}
