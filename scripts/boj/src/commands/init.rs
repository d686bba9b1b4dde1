use std::path::{self, PathBuf};

use anyhow::{Context, Result};
use boj_files::{display_path, printable};
use boj_workspace::Workspace;
use boj_workspace::create::{Library, Refresh, Update, ignore_target, init_workspace};

use crate::status::Status;
use crate::terminal::{count, say};

const SHOWN_ERRORS: usize = 3;

/// Make a fresh workspace, or refresh its copy of `shared`
/// ko: 워크스페이스를 새로 만들거나 그 안의 `shared`를 갱신합니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj init solutions
  boj init --update")]
pub struct Args {
    /// Where the workspace is
    /// ko: 워크스페이스 폴더
    #[arg(required_unless_present = "update")]
    dir: Option<PathBuf>,
    /// Refresh the files of `shared` that you have not edited, and name the others
    /// ko: `shared`에서 직접 고치지 않은 파일을 갱신하고, 고친 파일은 알려 줍니다
    #[arg(long)]
    update: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let library = Library(shared::SOURCES);
    let root = path::absolute(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let shown = display_path(&root);
    if !args.update {
        init_workspace(&root, library)?;
        if ignore_target(&root)? {
            say!("Added /target/ to your .gitignore.");
        }
        say!("Made a workspace in {shown}. In that folder:");
        say!("  boj judge 1000        judge the solved example");
        say!("  boj new 1001          start a problem");
        say!("  boj import --listen   or take one from the browser");
        return Ok(Status::Done);
    }
    let workspace =
        Workspace::find(&root)?.with_context(|| format!("{shown} is in no workspace"))?;
    match library.update(&workspace.root)? {
        Update::Done(refresh) => show(&refresh),
        Update::Unchecked(refresh) => {
            show(&refresh);
            say!("Your copy did not build on its own before, so the result was not checked.");
            say!("Run `cargo check -p boj-shared` to see whether it builds.");
        }
        Update::Refused { edited, errors } => {
            say!("Nothing was changed, because the new shared does not build with your edits:");
            for error in errors.lines().filter(|line| line.contains("error")).take(SHOWN_ERRORS) {
                say!("  {}", printable(error));
            }
            say!("Your copy still works as it is. To take the new one:");
            say!("  1. Move these files to a folder outside shared:");
            edited.iter().for_each(|name| say!("       shared/{name}"));
            say!("  2. Run `boj init --update` again.");
            say!(
                "  3. Make your edits again in the new files, or in mylib, which no update touches."
            );
        }
    }
    Ok(Status::Done)
}

fn show(refresh: &Refresh) {
    for (what, names) in [
        ("refreshed", &refresh.written),
        ("removed", &refresh.removed),
        ("kept your edited", &refresh.kept),
        ("held back, to fit your edit,", &refresh.held_back),
    ] {
        for name in names {
            say!("{what} shared/{name}");
        }
    }
    for line in &refresh.declared {
        say!("added to shared/src/lib.rs: {line}");
    }
    match refresh.kept.len() {
        0 => say!("shared is up to date."),
        kept => {
            say!("Kept {}. To take the new one, delete it and update again.", count(kept, "file"))
        }
    }
}
