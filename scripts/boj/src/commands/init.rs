use std::path::{self, PathBuf};

use anyhow::{Context, Result};
use boj_files::{Locale, display_path, localized, printable, shell_word};
use boj_workspace::Workspace;
use boj_workspace::create::{
    Library, Refresh, Update, add_test_settings, ignore_target, init_workspace, remove_placeholders,
};

use crate::status::Status;
use crate::terminal::{count, note, say, steps, tell, tool};
use crate::words::Fault;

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
    /// Bring the workspace up to this version; the files that you have edited stay
    /// ko: 워크스페이스를 이 버전에 맞게 갱신합니다. 직접 고친 파일은 그대로 둡니다
    #[arg(long)]
    update: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    Locale::of_system().assume();
    let library = Library(shared::SOURCES);
    let root = path::absolute(args.dir.as_deref().unwrap_or(".".as_ref()))?;
    let shown = display_path(&root);
    if !args.update {
        init_workspace(&root, library)?;
        if ignore_target(&root)? {
            tell!("Added /target/ to your .gitignore.", ".gitignore에 /target/을 추가했습니다.");
        }
        tell!(
            "Made a workspace in {shown}. In that folder:",
            "{shown}에 워크스페이스를 만들었습니다. 그 폴더에서:"
        );
        steps(&[
            (
                "boj judge 1000".into(),
                localized("judge the solved example", "풀어 둔 예시 문제 채점"),
            ),
            ("boj new 1001".into(), localized("start a problem", "새 문제 시작")),
            (
                "boj import --listen".into(),
                localized("or take one from the browser", "브라우저에서 문제 받기"),
            ),
        ]);
        return Ok(Status::Done);
    }
    let workspace = Workspace::find(&root)?.context(Fault::NoWorkspace(root.clone()))?;
    workspace.settings.locale.inspect(|locale| locale.choose());
    let _alone = workspace.lock()?;
    migrate_problems(&workspace)?;
    for key in add_test_settings(&workspace)? {
        tell!("added to Cargo.toml: {key}", "Cargo.toml에 추가: `{key}`");
    }
    match library.update(&workspace.root)? {
        Update::Done(refresh) => show(&refresh),
        Update::Unchecked(refresh) => {
            show(&refresh);
            tell!(
                "Your copy did not build on its own before, so the result was not checked.\n\
                 Run `cargo check -p boj-shared` to see whether it builds.",
                "갱신 전에도 단독으로 빌드되지 않아서 결과를 확인하지 못했습니다.\n\
                 `cargo check -p boj-shared`로 빌드되는지 확인하세요."
            );
        }
        Update::Refused { edited, errors } => {
            tell!(
                "Nothing was changed in shared, because the new one does not build with your \
                 edits:",
                "직접 고친 부분과 새 버전이 함께 빌드되지 않아서 `shared`는 그대로 두었습니다:"
            );
            for error in errors.lines().filter(|line| line.contains("error")).take(SHOWN_ERRORS) {
                say!("  {}", printable(error));
            }
            let files = edited.join("\n       shared/");
            let folder = args.dir.as_ref().map(|_| format!(" {}", shell_word(&root)));
            let again = format!("{} init --update{}", tool(), folder.unwrap_or_default());
            tell!(
                "Your copy still works as it is. To take the new one:
  1. Move these files to a folder outside shared:
       shared/{files}
  2. Run `{again}` again.
  3. Make your edits again in the new files, or in mylib, which no update touches.",
                "지금 있는 것도 그대로 쓸 수 있습니다. 새 버전을 받으려면:
  1. 다음 파일을 `shared` 바깥으로 옮기세요:
       shared/{files}
  2. `{again}` 명령을 다시 실행하세요.
  3. 고쳤던 내용은 새 파일이나, 갱신의 영향을 받지 않는 `mylib`에 다시 적으세요."
            );
        }
    }
    Ok(Status::Done)
}

/// One problem that cannot be read keeps no other as it was.
fn migrate_problems(workspace: &Workspace) -> Result<()> {
    let archive = workspace.archive().inspect_err(|error| note(error)).unwrap_or_default();
    for id in workspace.problem_ids()? {
        match workspace.problem(&id).and_then(|it| remove_placeholders(&it, archive.as_ref())) {
            Ok(keys) if keys.is_empty() => {}
            Ok(keys) => tell!(
                "{id}: removed the placeholders for {}",
                "{id}: 임시로 적혀 있던 `{}` 값을 지웠습니다",
                keys.join(", ")
            ),
            Err(error) => note(format_args!("{error:#}")),
        }
    }
    Ok(())
}

fn show(refresh: &Refresh) {
    for (what, names) in [
        (localized("refreshed", "갱신:"), &refresh.written),
        (localized("removed", "삭제:"), &refresh.removed),
        (localized("kept your edited", "직접 고친 파일이라 유지:"), &refresh.kept),
        (localized("held back, to fit your edit,", "고친 파일에 맞추어 보류:"), &refresh.held_back),
    ] {
        for name in names {
            say!("{what} shared/{name}");
        }
    }
    for line in &refresh.declared {
        tell!("added to shared/src/lib.rs: {line}", "shared/src/lib.rs에 추가: `{line}`");
    }
    let kept = localized(count(refresh.kept.len(), "file"), refresh.kept.len().to_string());
    match refresh.kept.len() {
        0 => tell!("shared is up to date.", "`shared`가 최신입니다."),
        _ => tell!(
            "Kept {kept}. To take the new one, delete it and update again.",
            "파일 {kept}개를 그대로 두었습니다. 새 버전을 받으려면 그 파일을 지우고 다시 갱신하세요."
        ),
    }
}
