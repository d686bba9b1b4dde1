//! The options that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use boj_files::Locale;
use boj_judge::{Profile, Protocol};
use boj_pipeline::{ArchiveChoice, Environment, Request};
use boj_workspace::{MemoryLimit, ProblemSettings, Role, TimeLimit, Tolerance};

// In place of the problem's own settings.
#[derive(clap::Args)]
pub struct Rules {
    /// CPU time for a case, with no extra for the language
    /// ko: 케이스당 CPU 시간. 언어별 추가 시간은 주지 않습니다
    #[arg(long, value_name = "SECONDS")]
    pub time_limit: Option<TimeLimit>,
    /// Peak memory for a case, with no extra for the language
    /// ko: 케이스당 최대 메모리. 언어별 추가 메모리는 주지 않습니다
    #[arg(long, value_name = "MB")]
    pub memory_limit: Option<MemoryLimit>,
    /// Let this program decide whether an output is right
    /// ko: 출력이 맞는지 이 프로그램이 판정합니다
    #[arg(long, value_name = "FILE", conflicts_with = "tolerance")]
    pub checker: Option<PathBuf>,
    /// Let this program talk with the solution
    /// ko: 이 프로그램이 풀이와 입출력을 주고받습니다
    #[arg(long, value_name = "FILE", conflicts_with = "tolerance")]
    pub interactor: Option<PathBuf>,
    /// How the checker or interactor is called [default: boj]
    /// ko: 체커나 인터랙터를 호출하는 방식 [기본값: `boj`]
    #[arg(long, value_name = "testlib|boj|kattis")]
    pub protocol: Option<Protocol>,
    /// How the checker is called, if not as the interactor is
    /// ko: 체커를 호출하는 방식 (인터랙터와 다를 때)
    #[arg(long, value_name = "testlib|boj|kattis")]
    pub checker_protocol: Option<Protocol>,
    /// Accept numbers within this absolute or relative error
    /// ko: 절대 오차나 상대 오차가 이 값 이하이면 정답으로 봅니다
    #[arg(long, value_name = "EPS")]
    pub tolerance: Option<Tolerance>,
    #[command(flatten)]
    pub archive: ArchiveOption,
}

impl Rules {
    /// `others` are the command's own options that name a program.
    pub fn request(&self, others: &[(Role, &Option<PathBuf>)]) -> Request {
        let Self { time_limit, memory_limit, protocol, checker_protocol, tolerance, .. } = *self;
        let own = [(Role::Checker, &self.checker), (Role::Interactor, &self.interactor)];
        let programs = others.iter().chain(&own);
        Request {
            settings: ProblemSettings {
                time_limit,
                memory_limit,
                protocol,
                checker_protocol,
                tolerance,
                ..Default::default()
            },
            programs: programs.filter_map(|&(role, path)| Some((role, path.clone()?))).collect(),
            archive: self.archive.choice(),
            ..Request::default()
        }
    }
}

/// Opens the environment for a command that has `--json`. Scripts read JSON, so it is always English.
pub fn open(json: bool) -> Result<Environment> {
    if json {
        Locale::English.choose();
    }
    Environment::open()
}

#[derive(clap::Args)]
pub struct ArchiveOption {
    /// A copy of testcase.ac's problems [default: the `archive` setting]
    /// ko: testcase.ac 아카이브를 받아 둔 폴더 [기본값: `archive` 설정]
    #[arg(long = "archive", value_name = "DIR")]
    pub folder: Option<PathBuf>,
}

impl ArchiveOption {
    pub fn choice(&self) -> ArchiveChoice {
        ArchiveChoice::Used(self.folder.clone())
    }
}

#[derive(clap::Args)]
pub struct Build {
    /// Build with overflow checks and assertions
    /// ko: 오버플로 검사와 디버그 단언을 켜고 빌드합니다
    #[arg(long)]
    pub debug: bool,
}

impl Build {
    pub fn profile(&self) -> Profile {
        if self.debug { Profile::Debug } else { Profile::Judge }
    }
}
