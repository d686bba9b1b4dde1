use anyhow::Result;
use boj_files::display_path;
use boj_pipeline::{Environment, Verdicts};

use crate::status::Status;
use crate::terminal::tell;

/// Clear the cache of builds, bundles, generated cases and failing outputs
/// ko: 캐시에 쌓인 빌드, 번들, 생성한 케이스, 틀린 출력을 지웁니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj clean
  boj clean --dry-run

Outside a workspace it clears `boj` in your cache folder.
ko: 워크스페이스 밖에서는 사용자 캐시 폴더의 `boj`를 비웁니다.
The files in target/submit stay, and so does what cargo built; `cargo clean` removes those.
ko: target/submit의 파일과 `cargo`가 빌드한 것은 남습니다. `cargo clean`으로 지우세요.")]
pub struct Args {
    /// Only show the cache's size and limit
    /// ko: 캐시의 크기와 한도만 보여 줍니다
    #[arg(long)]
    dry_run: bool,
    /// Also forget the verdicts that `boj list` shows
    /// ko: `boj list`에 나오는 채점 결과도 지웁니다
    #[arg(long)]
    verdicts: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    let cache = env.cache_store();
    let folder = display_path(&cache.root);
    if args.dry_run {
        let (size, limit) = (megabytes(cache.size()), cache.limit_bytes >> 20);
        tell!(
            "{folder} holds {size}; its limit is {limit} MB.",
            "{folder}: {size} 사용 중, 한도 {limit} MB"
        );
        return Ok(Status::Done);
    }
    let cleared = cache.clear(if args.verdicts { Verdicts::Forget } else { Verdicts::Keep });
    let removed = megabytes(cleared.removed);
    tell!("Removed {removed} from {folder}.", "{folder}에서 {removed}를 지웠습니다.");
    if cleared.in_use > 0 {
        let left = megabytes(cleared.in_use);
        tell!(
            "{left} stay, which another command is using or which cannot be removed.",
            "다른 명령이 쓰고 있거나 지울 수 없는 {left}는 남겨 두었습니다."
        );
    }
    Ok(Status::Done)
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20))
}
