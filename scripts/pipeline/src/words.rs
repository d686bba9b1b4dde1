//! This crate's notes and errors, and their words in both languages.

use std::path::PathBuf;

use boj_files::{did_you_mean, display_path, messages, printable, tr};
use boj_judge::{Protocol, RustVersion, Verdict};
use boj_workspace::{ProblemId, Role};

/// Starts the comment that names the fixtures which an approach is too slow for.
pub(crate) const SLOW: &str = "Slow on:";
/// Starts the comment in which a wrong solution says what it should get.
pub(crate) const DECLARATION: &str = "verdict:";
pub(crate) const DECLARATION_LINES: usize = 20;

messages! {
    #[derive(Debug)]
    pub(crate) enum Note {
        FailedAtScale(percent: f64, cause: String) =>
            "runs that fail are left out; the first had {percent:.1}% of the limits: {cause}",
            "실패한 실행은 뺐습니다. 처음 실패한 입력은 제한의 {percent:.1}% 크기입니다: {cause}";
        GeneratedUnchecked(lack: Lack) =>
            "the generated cases are unchecked: {lack}",
            "생성한 케이스는 답을 확인하지 않습니다: {lack}";
        CheckerCopied(copy: PathBuf) =>
            "several answers are right, so the archive's checker was copied to {}",
            "정답이 여러 가지인 문제여서 아카이브의 체커를 {}에 복사했습니다", display_path(copy);
        NoFolder(id: ProblemId) =>
            "{id} has no folder here, so its own limits are not known",
            "여기에는 {id} 문제의 폴더가 없어 그 문제의 제한을 알 수 없습니다";
    }
}

messages! {
    /// On how a program is built or called.
    #[derive(Debug)]
    pub(crate) enum BuildNote {
        CoarsePruning => "the fully pruned file did not compile; fell back to coarse pruning",
            "쓰지 않는 코드를 모두 제거하면 컴파일되지 않아서 일부만 제거했습니다";
        NoPruning => "the fully pruned file did not compile; fell back to no pruning",
            "쓰지 않는 코드를 모두 제거하면 컴파일되지 않아서 제거하지 않았습니다";
        Needs2024 => "this code needs edition 2024, so choose the language Rust 2024 when you submit it",
            "이 코드는 2024 에디션이 필요합니다. 제출할 때 언어로 Rust 2024를 선택하세요";
        NoClippy(version: RustVersion) =>
            "the judge has Rust {version}, and only clippy can find calls that are newer; \
             run `rustup component add clippy`",
            "채점 서버의 Rust는 {version}인데, 그보다 새로운 함수를 찾으려면 clippy가 필요합니다. \
             `rustup component add clippy`를 실행하세요";
        NewerStd(version: RustVersion, uses: String) =>
            "error: the judge has Rust {version}, whose standard library lacks what is named below; \
             if it has a newer one by now, change the setting `rust-version`\n{uses}",
            "error: 채점 서버의 Rust {version} 표준 라이브러리에는 아래 항목이 없습니다. \
             채점 서버의 버전이 올라갔다면 `rust-version` 설정을 바꾸세요\n{uses}";
        SwappedFiles(program: PathBuf, asked: Protocol, fitting: Protocol) =>
            "{} is called as `{}`, as was asked, but its testlib takes the files as `{}` does; \
             with the answer and the output swapped, it accepts anything",
            "{}을(를) 지정한 대로 `{}` 방식으로 호출하지만, 이 testlib은 `{}` 순서로 파일을 받습니다. \
             정답과 출력이 뒤바뀌면 어떤 출력이든 통과합니다", display_path(program), asked.name(), fitting.name();
        CalledAsTestlib(program: PathBuf) =>
            "{} is written on testlib, so it is called as `testlib`; to choose, set `protocol` \
             in the problem's Cargo.toml",
            "{}은(는) testlib으로 작성되어 `testlib` 방식으로 호출합니다. 직접 정하려면 문제의 \
             Cargo.toml에 `protocol`을 설정하세요", display_path(program);
    }
}

messages! {
    /// Something that a verdict does not show.
    #[derive(Clone, Debug)]
    pub enum Caveat {
        NoReference(remedy: Remedy) =>
            "No output could be checked, because there is no reference.\n{remedy}",
            "정답 코드가 없어서 출력을 하나도 확인하지 못했습니다.\n{remedy}";
        NoSoundAnswer(remedy: Remedy) =>
            "No output could be checked, because no answer can be trusted.\n{remedy}",
            "믿을 수 있는 답이 없어서 출력을 하나도 확인하지 못했습니다.\n{remedy}";
        NoWorkingChecker =>
            "No output could be checked, because several answers are right and no checker works.\n\
             Give `--tolerance` or `--checker`.",
            "정답이 여러 가지인데 동작하는 체커가 없어서 출력을 하나도 확인하지 못했습니다.\n\
             `--tolerance`나 `--checker`를 지정하세요.";
        FromValidator => "This input was made from the validator, which may allow more than the statement.",
            "이 입력은 검증기로 만들었습니다. 검증기가 문제의 조건보다 느슨할 수 있습니다.";
        SubmitAnyway(command: String) => "To submit anyway: {command}", "그래도 제출하려면: {command}";
        NoReferencePasses(input: String, verdict: Verdict) =>
            "Warning: {verdict} on {input}.\nIt does not count, because no reference passes that input within the limits.",
            "경고: {input}에서 {verdict}입니다.\n그 입력을 제한 안에 통과하는 정답 코드가 없어서 판정에는 넣지 않았습니다.";
        GuessedBound(input: String, verdict: Verdict) =>
            "Warning: {verdict} on {input}.\nIt does not count, because the validator guesses a bound and there is no reference.",
            "경고: {input}에서 {verdict}입니다.\n검증기의 범위에 추측이 있고 정답 코드도 없어서 판정에는 넣지 않았습니다.";
        CloseInTime(used_ms: u128, limit_ms: u128) =>
            "It is close: {used_ms} of {limit_ms} ms, and the judge may be twice as slow.",
            "아슬아슬합니다. {limit_ms} ms 중 {used_ms} ms를 썼고, 채점 서버는 두 배쯤 느릴 수 있습니다.";
        CloseInMemory(used_mb: u64, limit_mb: u64) =>
            "It is close: {used_mb} of {limit_mb} MB, and the judge's inputs may take more.",
            "아슬아슬합니다. {limit_mb} MB 중 {used_mb} MB를 썼고, 실제 입력에서는 더 쓸 수 있습니다.";
    }
}

impl Caveat {
    /// Whether it tells of a failure that does not count.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::NoReferencePasses(..) | Self::GuessedBound(..))
    }
}

messages! {
    /// Each place is `path:line`, in the user's own code if that is on the stack at all.
    #[derive(Debug)]
    pub enum Panic {
        At(place: String, message: String) =>
            "with checks on, it panics at {place}: {message}",
            "검사를 켜고 실행하면 {place}에서 패닉이 발생합니다: {message}";
        /// In the user's library, with the line of the solution that led there.
        Called(place: String, call: String, message: String) =>
            "with checks on, it panics at {place}, called from {call}: {message}",
            "검사를 켜고 실행하면 {place}에서 패닉이 발생합니다 (호출한 곳: {call}): {message}";
    }
}

messages! {
    /// How to get answers.
    #[derive(Clone, Debug)]
    pub enum Remedy {
        InFolder(id: ProblemId, folder: PathBuf) =>
            "Copy any accepted solution to {}, or add a sample with `boj case {id}`.",
            "맞은 풀이를 아무거나 {}에 복사하거나, `boj case {id}` 명령으로 예제를 추가하세요.",
            display_path(&folder.join("reference.cpp"));
        Elsewhere =>
            "Give any accepted solution to `boj stress` as --reference FILE, or copy it to the \
             problem's judge/reference.cpp in a workspace.",
            "맞은 풀이를 아무거나 `boj stress`에 --reference FILE로 지정하거나, 워크스페이스에서 \
             그 문제의 judge/reference.cpp에 복사하세요.";
    }
}

messages! {
    /// Why a plan lacks something. It stops only what needs the thing.
    #[derive(Clone, Debug)]
    pub enum Lack {
        Missing(missing: Missing) => "{missing}", "{missing}";
        NoProtocol(program: PathBuf) =>
            "{} includes testlib.h; give --protocol testlib, or set `protocol = \"testlib\"` \
             (or `boj`, if it takes INPUT ANSWER OUTPUT)",
            "{}은(는) testlib.h를 사용합니다. --protocol testlib을 주거나 `protocol = \"testlib\"`을 \
             설정하세요 (INPUT ANSWER OUTPUT 순서로 받는다면 `boj`)", display_path(program);
        Two(role: Role, first: PathBuf, second: PathBuf) =>
            "{1} and {2} are both the {0}; keep one", "{} 파일이 둘입니다: {}, {}. 하나만 남기세요",
            role.noun(), display_path(first), display_path(second);
    }
}

messages! {
    #[derive(Clone, Debug)]
    pub enum Missing {
        /// There is no problem whose folder could hold it.
        Unnamed(role: Role) =>
            "there is no {}; give --{} FILE", "{}가 없습니다. --{} FILE을 지정하세요",
            role.noun(), role.option();
        Unfilled(path: PathBuf) =>
            "{} is not filled in yet; do what its `todo!` says",
            "{} 파일을 아직 채우지 않았습니다. 파일 안의 `todo!` 안내를 따르세요", display_path(path);
        Interactor(id: ProblemId, folder: PathBuf) =>
            "{id} is interactive, and {} has no interactor (such as interactor.py); \
             write one, or play its part yourself with `boj run {id}`",
            "{id} 문제는 인터랙티브인데 {}에 인터랙터(interactor.py 등)가 없습니다. \
             직접 작성하거나 `boj run {id}` 명령으로 인터랙터 역할을 해 보세요", display_path(folder);
        Other(role: Role, id: ProblemId, folder: PathBuf) =>
            "{} has no {}; `boj stress {id} --init` writes programs to fill in, and \
             --{} FILE names another",
            "{}에 {}가 없습니다. `boj stress {id} --init`으로 틀을 만들거나 \
             --{} FILE로 다른 파일을 지정하세요", display_path(folder), role.noun(), role.option();
    }
}

messages! {
    /// Why a problem can neither pass nor fail yet.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum NotReady {
        NoCases => "it has no cases", "케이스가 없습니다";
        NoInteractor =>
            "it is interactive and has no interactor", "인터랙티브 문제인데 인터랙터가 없습니다";
        Unsolved => "it is marked unsolved", "아직 풀지 않은 문제로 표시되어 있습니다";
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

messages! {
    #[derive(Debug)]
    pub(crate) enum Error {
        NoCurrentFolder => "cannot find the current folder", "현재 폴더를 찾을 수 없습니다";
        NoChosenWorkspace =>
            "cannot find the folder in BOJ_WORKSPACE", "BOJ_WORKSPACE가 가리키는 폴더를 찾을 수 없습니다";
        NoCacheFolder =>
            "cannot find your cache folder; set HOME", "캐시 폴더를 찾을 수 없습니다. HOME을 설정하세요";
        NoWorkspace =>
            "this folder is in no workspace; go to one, or make one with `boj init DIR` \
             (`boj judge --source FILE --cases DIR` needs none)",
            "이 폴더는 워크스페이스 안에 있지 않습니다. 워크스페이스로 이동하거나 `boj init \
             DIR`로 만드세요 (`boj judge --source FILE --cases DIR`은 워크스페이스 없이도 됩니다)";
        NoProblem =>
            "name a problem, such as 9663, or go into its folder",
            "9663처럼 문제 번호를 지정하거나 그 문제의 폴더로 이동하세요";
        CannotInstrument(path: PathBuf) =>
            "only Rust can be traced or profiled by line, and {} is not Rust",
            "호출 추적과 줄별 측정은 Rust만 됩니다: {}", display_path(path);
        BadCopy(errors: String) =>
            "the solution compiles, but its instrumented copy does not\n{errors}",
            "풀이는 컴파일되지만 측정용 사본은 컴파일되지 않습니다\n{errors}";
        BadTracedCopy(errors: String) =>
            "the solution compiles, but its instrumented copy does not; `--function NAME` changes less of it\n{errors}",
            "풀이는 컴파일되지만 추적용 사본은 컴파일되지 않습니다. `--function NAME`을 쓰면 바꾸는 부분이 줄어듭니다\n{errors}";
        NoReport(ending: String, stderr: String) =>
            "the program ended before its report could be written: {ending}\n{stderr}",
            "결과를 기록하기 전에 프로그램이 끝났습니다: {ending}\n{stderr}";
        NoDrawer =>
            "`--growth` needs a validator that inputs can be made from: the archive's, or one that `{} stress --init validator` starts in the problem's folder",
            "`--growth`에는 입력을 만들어 낼 검증기가 필요합니다. 아카이브의 것을 쓰거나, 문제 폴더에서 `{} stress --init validator`로 만드세요", boj_files::tool();
        GrowthOfDialogue =>
            "`--growth` cannot run an interactive problem", "`--growth`는 인터랙티브 문제에 쓸 수 없습니다";
        NeedsDialogue =>
            "the problem is interactive; name a file that holds what the interactor says",
            "인터랙티브 문제입니다. 인터랙터가 보내는 내용을 담은 파일을 지정하세요";
        NoSolution => "name a problem, or give --source", "문제 번호나 --source를 지정하세요";
        NotRust(path: PathBuf) =>
            "{} is not Rust; submit it as it is", "{} 파일은 Rust가 아닙니다. 그대로 제출하세요", display_path(path);
        CannotWatch => "cannot watch files", "파일을 감시할 수 없습니다";
        NotAFile(path: PathBuf) => "{} is not a file", "{}: 파일이 아닙니다", display_path(path);
        NotAFolder(path: PathBuf) => "{} is not a folder", "{}: 폴더가 아닙니다", display_path(path);
        ArchiveNeedsProblem =>
            "--archive needs a problem, such as 14889", "--archive에는 14889와 같은 문제 번호가 필요합니다";
        NotInArchive(id: ProblemId) =>
            "the archive does not have {id}", "아카이브에 {id} 문제가 없습니다";
        ArchiveGaveNoCase(id: ProblemId) =>
            "the archive gave no case for {id}", "아카이브에서 {id} 문제의 케이스를 얻지 못했습니다";
        NoCaseFolder => "name a problem, or give --cases DIR", "문제 번호나 --cases DIR을 지정하세요";
        NoCases(folder: PathBuf) =>
            "no cases in {}: a case is NAME.in with NAME.out or NAME.ans",
            "{}에 케이스가 없습니다. 케이스는 NAME.in과 NAME.out(또는 NAME.ans) 한 쌍입니다",
            display_path(folder);
        NoFixtures(folder: PathBuf, id: ProblemId) =>
            "{} (`boj case {id}` adds one)", "{} (`boj case {id}` 명령으로 추가할 수 있습니다)",
            Self::NoCases(folder.clone());
        NoSuchCase(name: String, known: Vec<String>) =>
            "there is no case `{}`{}", "`{}` 케이스가 없습니다{}",
            printable(name), did_you_mean(name.trim_end_matches(".in"), known);
        CannotUse(name: String) => "cannot use {name}", "{name}을(를) 쓸 수 없습니다";
        DoesNotCompile(name: String, errors: String) =>
            "{name} does not compile:\n{}", "{name} 컴파일 실패:\n{}", errors.trim_end();
        NoExpectedOutput =>
            "there is no expected output, and no reference to make it; give --expected FILE, \
             or --unchecked to run the input for time, memory and crashes alone",
            "정답 출력도, 그것을 만들 정답 코드도 없습니다. --expected FILE을 지정하거나, \
             시간과 메모리, 비정상 종료만 확인하려면 --unchecked를 지정하세요";
        SaveNeedsProblem =>
            "--save needs a problem to add the fixture to",
            "--save를 쓰려면 케이스를 추가할 문제를 지정해야 합니다";
        SlowOnUnknown(name: String, case: String, known: Vec<String>) =>
            "{name} is slow on `{}`, which is no fixture{}", "{name}에 느리다고 적힌 `{}` 케이스가 없습니다{}",
            printable(case), did_you_mean(case, known);
        NoFixtureLeft(name: String) =>
            "there is no fixture left to check {name} on", "{name} 파일을 검사할 케이스가 남아 있지 않습니다";
        ApproachFails(name: String, verdict: Verdict, case: String, message: String) =>
            "{name} gets {verdict} on {}: {message}",
            "{name} 파일이 {}에서 {verdict} 판정을 받았습니다: {message}", printable(case);
        ApproachIsSlow(name: String, case: String, message: String) =>
            "{name} gets TLE on {0}: {message}; if that is expected, say `{SLOW} {0}` in a comment",
            "{name} 파일이 {0}에서 TLE 판정을 받았습니다: {message}. 예상한 결과라면 주석에 \
             `{SLOW} {0}`라고 적으세요", printable(case);
        Undeclared(name: String) =>
            "{name} must say `{DECLARATION} WA` (or TLE, RE, ...) in its first {DECLARATION_LINES} lines",
            "{name}의 처음 {DECLARATION_LINES}줄 안에 `{DECLARATION} WA`(또는 TLE, RE 등)라고 적어야 합니다";
        WrongSolutionPasses(name: String, declared: Verdict) =>
            "{name} declares {declared}, but every case passes",
            "{name}에는 {declared} 판정이 적혀 있지만 모든 케이스를 통과합니다";
        OtherThanDeclared(name: String, declared: Verdict, result: Box<boj_judge::CaseResult>) =>
            "{name} declares {declared}, but gets {} on {}: {}",
            "{name}에는 {declared} 판정이 적혀 있지만 실제 판정은 {}입니다({}): {}",
            result.verdict, result.name, result.message;
    }
}
