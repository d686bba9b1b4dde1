//! This crate's notes and errors, and their words in both languages.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use boj_files::{did_you_mean, display_path, printable, tr};
use boj_judge::{CaseResult, Verdict};
use boj_workspace::{ProblemId, Role};

/// Starts the comment that names the fixtures which an approach is too slow for.
pub(crate) const SLOW: &str = "Slow on:";
/// Starts the comment in which a wrong solution says what it should get.
pub(crate) const DECLARATION: &str = "verdict:";
pub(crate) const DECLARATION_LINES: usize = 20;

#[derive(Debug)]
pub(crate) enum Note {
    GeneratedUnchecked(Lack),
    CheckerCopied(PathBuf),
    NoFolder(ProblemId),
}

/// Something that a verdict does not show. A problem comes with its `judge/` folder.
#[derive(Clone, Debug)]
pub enum Caveat {
    NoReference(Option<(ProblemId, PathBuf)>),
    /// The references failed, disagreed or were not asked.
    NoSoundAnswer(Option<(ProblemId, PathBuf)>),
    NoWorkingChecker,
}

/// Why a plan lacks something. It stops only what needs the thing.
#[derive(Clone, Debug)]
pub enum Lack {
    Missing(Missing),
    Two(Role, [PathBuf; 2]),
    Broken(String),
}

#[derive(Clone, Debug)]
pub enum Missing {
    /// There is no problem whose folder could hold it.
    Unnamed(Role),
    Unfilled(PathBuf),
    Absent {
        role: Role,
        id: ProblemId,
        folder: PathBuf,
    },
}

/// Why a problem can neither pass nor fail yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NotReady {
    NoCases,
    NoInteractor,
    Unsolved,
}

#[derive(Debug)]
pub(crate) enum Error {
    NoCurrentFolder,
    NoChosenWorkspace,
    NoCacheFolder,
    NoWorkspace,
    NoProblem,
    CannotWatch,
    NotAFile(PathBuf),
    NotAFolder(PathBuf),
    ArchiveNeedsProblem,
    NotInArchive(ProblemId),
    ArchiveGaveNoCase(ProblemId),
    NoCaseFolder,
    NoCases(PathBuf, Option<ProblemId>),
    NoSuchCase { name: String, known: Vec<String> },
    CannotUse(String),
    DoesNotCompile { name: String, errors: String },
    NoExpectedOutput,
    SaveNeedsProblem,
    SlowOnUnknown { name: String, case: String, known: Vec<String> },
    NoFixtureLeft(String),
    ApproachFails { name: String, result: Box<CaseResult> },
    Undeclared(String),
    OtherThanDeclared { name: String, declared: Verdict, result: Option<Box<CaseResult>> },
}

impl Display for Note {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::GeneratedUnchecked(lack) => tr!(
                "the generated cases are unchecked: {lack}",
                "생성한 케이스는 답을 확인하지 않습니다: {lack}"
            ),
            Self::CheckerCopied(copy) => tr!(
                "several answers are right, so the archive's checker was copied to {}",
                "정답이 여러 가지인 문제여서 아카이브의 체커를 {}에 복사했습니다",
                display_path(copy)
            ),
            Self::NoFolder(id) => tr!(
                "{id} has no folder here, so its own limits are not known",
                "여기에는 {id} 문제의 폴더가 없어 그 문제의 제한을 알 수 없습니다"
            ),
        })
    }
}

impl Display for Caveat {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NoReference(problem) => tr!(
                "No output could be checked, because there is no reference. {}",
                "정답 코드가 없어서 출력을 하나도 확인하지 못했습니다. {}",
                how_to_get_answers(problem.as_ref())
            ),
            Self::NoSoundAnswer(problem) => tr!(
                "No output could be checked, because no case has an answer that can be trusted. {}",
                "믿을 수 있는 답을 가진 케이스가 없어서 출력을 하나도 확인하지 못했습니다. {}",
                how_to_get_answers(problem.as_ref())
            ),
            Self::NoWorkingChecker => tr!(
                "No output could be checked, because several answers are right and no checker \
                 works. Give `--tolerance` or `--checker`.",
                "정답이 여러 가지인데 동작하는 체커가 없어서 출력을 하나도 확인하지 못했습니다. \
                 `--tolerance`나 `--checker`를 지정하세요."
            ),
        })
    }
}

fn how_to_get_answers(problem: Option<&(ProblemId, PathBuf)>) -> String {
    match problem {
        Some((id, folder)) => tr!(
            "Copy any accepted solution to {}, or add a sample with `boj case {id}`.",
            "맞은 풀이를 아무거나 {}에 복사하거나, `boj case {id}` 명령으로 예제를 추가하세요.",
            display_path(&folder.join("reference.cpp"))
        ),
        None => tr!(
            "Give any accepted solution to `boj stress` as --reference FILE, or copy it to the \
             problem's judge/reference.cpp in a workspace.",
            "맞은 풀이를 아무거나 `boj stress`에 --reference FILE로 지정하거나, 워크스페이스에서 \
             그 문제의 judge/reference.cpp에 복사하세요."
        ),
    }
}

impl Display for Lack {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Missing(Missing::Unnamed(role)) => tr!(
                "there is no {}; give --{} FILE",
                "{}가 없습니다. --{} FILE을 지정하세요",
                role.noun(),
                role.option()
            ),
            Self::Missing(Missing::Unfilled(path)) => tr!(
                "{} is not filled in yet; do what its `todo!` says",
                "{} 파일을 아직 채우지 않았습니다. 파일 안의 `todo!` 안내를 따르세요",
                display_path(path)
            ),
            Self::Missing(Missing::Absent { role: Role::Interactor, id, folder }) => tr!(
                "{id} is interactive, and {} has no interactor (such as interactor.py); \
                 write one, or play its part yourself with `boj run {id}`",
                "{id} 문제는 인터랙티브인데 {}에 인터랙터(interactor.py 등)가 없습니다. \
                 직접 작성하거나 `boj run {id}` 명령으로 인터랙터 역할을 해 보세요",
                display_path(folder)
            ),
            Self::Missing(Missing::Absent { role, id, folder }) => tr!(
                "{} has no {}; `boj stress {id} --init` writes one to fill in, and \
                 --{} FILE names another",
                "{}에 {}가 없습니다. `boj stress {id} --init`으로 틀을 만들거나 \
                 --{} FILE로 다른 파일을 지정하세요",
                display_path(folder),
                role.noun(),
                role.option()
            ),
            Self::Two(role, paths) => {
                let ([a, b], role) = (paths.each_ref().map(|it| display_path(it)), role.noun());
                tr!(
                    "{a} and {b} are both the {role}; keep one",
                    "{role} 파일이 둘입니다: {a}, {b}. 하나만 남기세요"
                )
            }
            Self::Broken(reason) => reason.clone(),
        })
    }
}

impl NotReady {
    /// The words for `count` problems of this kind.
    pub fn counted(self, count: usize) -> String {
        match self {
            Self::NoCases => tr!("{count} with no cases", "케이스 없음 {count}개"),
            Self::NoInteractor => tr!("{count} with no interactor", "인터랙터 없음 {count}개"),
            Self::Unsolved => tr!("{count} marked unsolved", "아직 풀지 않음 {count}개"),
        }
    }
}

impl Display for NotReady {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NoCases => tr!("it has no cases", "케이스가 없습니다"),
            Self::NoInteractor => tr!(
                "it is interactive and has no interactor",
                "인터랙티브 문제인데 인터랙터가 없습니다"
            ),
            Self::Unsolved => {
                tr!("it is marked unsolved", "아직 풀지 않은 문제로 표시되어 있습니다")
            }
        })
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NoCurrentFolder => {
                tr!("cannot find the current folder", "현재 폴더를 찾을 수 없습니다")
            }
            Self::NoChosenWorkspace => tr!(
                "cannot find the folder in BOJ_WORKSPACE",
                "BOJ_WORKSPACE가 가리키는 폴더를 찾을 수 없습니다"
            ),
            Self::NoCacheFolder => tr!(
                "cannot find your cache folder; set HOME",
                "캐시 폴더를 찾을 수 없습니다. HOME을 설정하세요"
            ),
            Self::NoWorkspace => tr!(
                "this folder is in no workspace; go to one, or make one with `boj init DIR` \
                 (`boj judge --source FILE --cases DIR` needs none)",
                "이 폴더는 워크스페이스 안에 있지 않습니다. 워크스페이스로 이동하거나 `boj init \
                 DIR`로 만드세요 (`boj judge --source FILE --cases DIR`은 워크스페이스 없이도 됩니다)"
            ),
            Self::NoProblem => tr!(
                "name a problem, such as 9663, or go into its folder",
                "9663처럼 문제 번호를 지정하거나 그 문제의 폴더로 이동하세요"
            ),
            Self::CannotWatch => tr!("cannot watch files", "파일을 감시할 수 없습니다"),
            Self::NotAFile(path) => {
                tr!("{} is not a file", "{}: 파일이 아닙니다", display_path(path))
            }
            Self::NotAFolder(path) => {
                tr!("{} is not a folder", "{}: 폴더가 아닙니다", display_path(path))
            }
            Self::ArchiveNeedsProblem => tr!(
                "--archive needs a problem, such as 14889",
                "--archive에는 14889와 같은 문제 번호가 필요합니다"
            ),
            Self::NotInArchive(id) => {
                tr!("the archive does not have {id}", "아카이브에 {id} 문제가 없습니다")
            }
            Self::ArchiveGaveNoCase(id) => tr!(
                "the archive gave no case for {id}",
                "아카이브에서 {id} 문제의 케이스를 얻지 못했습니다"
            ),
            Self::NoCaseFolder => {
                tr!("name a problem, or give --cases DIR", "문제 번호나 --cases DIR을 지정하세요")
            }
            Self::NoCases(folder, None) => tr!(
                "no cases in {}: a case is NAME.in with NAME.out or NAME.ans",
                "{}에 케이스가 없습니다. 케이스는 NAME.in과 NAME.out(또는 NAME.ans) 한 쌍입니다",
                display_path(folder)
            ),
            Self::NoCases(folder, Some(id)) => tr!(
                "{} (`boj case {id}` adds one)",
                "{} (`boj case {id}` 명령으로 추가할 수 있습니다)",
                Self::NoCases(folder.clone(), None)
            ),
            Self::NoSuchCase { name, known } => tr!(
                "there is no case `{}`{}",
                "`{}` 케이스가 없습니다{}",
                printable(name),
                did_you_mean(name.trim_end_matches(".in"), known)
            ),
            Self::CannotUse(name) => tr!("cannot use {name}", "{name}을(를) 쓸 수 없습니다"),
            Self::DoesNotCompile { name, errors } => {
                tr!("{name} does not compile:\n{}", "{name} 컴파일 실패:\n{}", errors.trim_end())
            }

            Self::NoExpectedOutput => tr!(
                "there is no expected output, and no reference to make it; give --expected FILE, \
                 or --unchecked to run the input for time, memory and crashes alone",
                "정답 출력도, 그것을 만들 정답 코드도 없습니다. --expected FILE을 지정하거나, \
                 시간과 메모리, 비정상 종료만 확인하려면 --unchecked를 지정하세요"
            ),
            Self::SaveNeedsProblem => tr!(
                "--save needs a problem to add the fixture to",
                "--save를 쓰려면 케이스를 추가할 문제를 지정해야 합니다"
            ),
            Self::SlowOnUnknown { name, case, known } => tr!(
                "{name} is slow on `{}`, which is no fixture{}",
                "{name}에 느리다고 적힌 `{}` 케이스가 없습니다{}",
                printable(case),
                did_you_mean(case, known)
            ),
            Self::NoFixtureLeft(name) => tr!(
                "there is no fixture left to check {name} on",
                "{name} 파일을 검사할 케이스가 남아 있지 않습니다"
            ),
            Self::ApproachFails { name, result } => {
                let (CaseResult { verdict, message, .. }, case) = (&**result, printable(&result.name));
                match verdict {
                    Verdict::Tle => tr!(
                        "{name} gets TLE on {case}: {message}; if that is expected, say \
                         `{SLOW} {case}` in a comment",
                        "{name} 파일이 {case}에서 TLE 판정을 받았습니다: {message}. 예상한 결과라면 \
                         주석에 `{SLOW} {case}`라고 적으세요"
                    ),
                    _ => tr!(
                        "{name} gets {verdict} on {case}: {message}",
                        "{name} 파일이 {case}에서 {verdict} 판정을 받았습니다: {message}"
                    ),
                }
            }
            Self::Undeclared(name) => tr!(
                "{name} must say `{DECLARATION} WA` (or TLE, RE, ...) in its first \
                 {DECLARATION_LINES} lines",
                "{name}의 처음 {DECLARATION_LINES}줄 안에 `{DECLARATION} WA`(또는 TLE, RE 등)라고 \
                 적어야 합니다"
            ),
            Self::OtherThanDeclared { name, declared, result: None } => tr!(
                "{name} declares {declared}, but every case passes",
                "{name}에는 {declared} 판정이 적혀 있지만 모든 케이스를 통과합니다"
            ),
            Self::OtherThanDeclared { name, declared, result: Some(result) } => tr!(
                "{name} declares {declared}, but gets {} on {}: {}",
                "{name}에는 {declared} 판정이 적혀 있지만 실제 판정은 {}입니다({}): {}",
                result.verdict,
                result.name,
                result.message
            ),
        })
    }
}
