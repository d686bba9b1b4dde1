//! The commands' own errors and notes, in English and in Korean.

use std::path::PathBuf;

use boj_files::{did_you_mean, display_path, messages, printable, shell_option};
use boj_pipeline::Place;
use boj_workspace::{ProblemId, Role};

messages! {
    #[derive(Debug)]
    pub enum Fault {
        CannotPrint => "cannot write to stdout", "표준 출력에 쓸 수 없습니다";
        #[cfg_attr(unix, allow(dead_code))]
        CannotCopy => "cannot write to the clipboard", "클립보드에 쓸 수 없습니다";
        #[cfg_attr(windows, allow(dead_code))]
        NoClipboard =>
            "there is no clipboard here: it takes a desktop session with wl-copy, xclip or xsel",
            "클립보드를 쓸 수 없습니다. 데스크톱 세션과 wl-copy, xclip, xsel 중 하나가 필요합니다";
        TooLarge(name: String, most_bytes: u64) =>
            "{name} is over {} MB", "{name}의 크기가 {} MB를 넘습니다", most_bytes >> 20;
        NotAFile(path: PathBuf) => "{} is not a file", "{}: 파일이 아닙니다", display_path(path);
        IsAFolder(path: PathBuf) =>
            "{} is a folder; name a file", "{}: 폴더입니다. 파일 이름을 지정하세요", display_path(path);
        IsWork(path: PathBuf) =>
            "{} is one of your sources or other files; write the bundle elsewhere, or remove it",
            "{} 파일은 직접 만든 소스나 자료입니다. 다른 곳에 저장하거나 그 파일을 지우세요", display_path(path);
        NotAPage(path: PathBuf) =>
            "{} exists, and is no page that `boj trace` wrote; choose another name",
            "{}: 이미 있고, `boj trace`가 만든 페이지가 아닙니다. 다른 이름을 쓰세요", display_path(path);
        OverTheLimit(size: String, limit_kb: u32) =>
            "the file is {size}, over the source limit of {limit_kb} KB",
            "파일 크기가 {size}로, 소스 코드 길이 제한 {limit_kb} KB를 넘습니다";
        MinifiedInVain(size: String, limit_kb: u32) =>
            "the file is {size}, over the source limit of {limit_kb} KB; minifying does not make it fit",
            "파일 크기가 {size}로, 소스 코드 길이 제한 {limit_kb} KB를 넘습니다. 압축해도 제한을 넘습니다";
        OnePipe =>
            "one pipe cannot hold both the input and the expected output; put one in a file",
            "파이프 하나로 입력과 정답을 모두 받을 수는 없습니다. 하나는 파일로 주세요";
        EmptyInput => "the input is empty; nothing was added", "입력이 비어 있어서 추가하지 않았습니다";
        CutLine =>
            "the terminal may have cut a line this long; save it, and give it as a file",
            "이렇게 긴 줄은 터미널이 잘랐을 수 있습니다. 파일로 저장해서 주세요";
        NoInput => "there is no input; name a file, or pipe one in", "입력이 없습니다. 파일을 지정하거나 파이프로 넣으세요";
        NoJson =>
            "give a JSON file, pipe one in, or use --listen with the browser extension",
            "JSON을 파일이나 파이프로 주거나, --listen으로 브라우저 확장에서 받으세요";
        NoSetting => "give a setting, such as tolerance=1e-6", "tolerance=1e-6처럼 바꿀 설정을 적으세요";
        NoWorkspace(path: PathBuf) =>
            "{} is in no workspace", "{} 폴더는 워크스페이스 안에 있지 않습니다", display_path(path);
        NoProblem =>
            "name a problem, such as 9663, or go into its folder",
            "9663처럼 문제 번호를 지정하거나 그 문제의 폴더로 이동하세요";
        SeveralProblems => "name one problem", "문제를 하나만 지정하세요";
        NothingToJudge => "there is no problem to judge", "채점할 문제가 없습니다";
        NothingToCheck => "there is no problem to check", "확인할 문제가 없습니다";
        NothingToMove(folder: PathBuf) =>
            "found no solution to move in from {}",
            "{} 폴더에서 가져올 풀이를 찾지 못했습니다", display_path(folder);
        FileOfNoProblem(file: PathBuf) =>
            "name the problem that {0} solves, as in `boj new NUMBER {1}`",
            "`boj new NUMBER {1}`처럼 {0} 파일이 어느 문제의 풀이인지 적으세요",
            display_path(file), shell_option("from", file);
        NeedsUrl(id: ProblemId) =>
            "`{id}` is no BOJ number, and no variant of a problem here; give the problem's URL",
            "`{id}`: 백준 문제 번호도, 여기 있는 문제의 다른 풀이도 아닙니다. 문제의 URL을 적으세요";
        NoRole(word: String) =>
            "`{}` is none of {}{}", "`{}`: `{}` 중 하나를 적으세요{}",
            printable(word), Role::ALL.map(Role::name).join(", "), did_you_mean(word, Role::ALL.map(Role::name));
        DuringStress(error: anyhow::Error, command: String) =>
            "{error:#}\nrepeat: {command}", "{error:#}\n다시 실행: {command}";
        CannotJudge => "cannot start `boj judge`", "`boj judge`를 시작할 수 없습니다";
    }
}

messages! {
    #[derive(Debug)]
    pub enum Note {
        OldBundle(path: PathBuf) =>
            "{} is still the old file, without your latest changes",
            "{} 파일은 예전에 만든 그대로이며, 최근에 고친 내용이 들어 있지 않습니다", display_path(path);
        Replaced(path: PathBuf, copy: PathBuf) =>
            "what {} held is now in {}", "{}에 있던 내용은 {} 파일로 옮겼습니다",
            display_path(path), display_path(copy);
        PartialScore(id: ProblemId, score: f64) =>
            "if this score is what you mean to submit, say so with `boj set {id} intended-score={score}`",
            "이 점수로 제출하려면 `boj set {id} intended-score={score}` 명령을 실행하세요";
        WritesToStderr(stderr: Stderr) =>
            "{stderr}; the judge ignores that text, but counts the time that it takes",
            "{stderr}. 채점에는 쓰이지 않지만 그만큼 실행 시간이 늘어납니다";
        NotInArchive(id: ProblemId) => "the archive does not have {id}", "아카이브에 {id} 문제가 없습니다";
        CheckerDecides(checker: PathBuf) =>
            "{} decides, until you remove it", "{} 파일을 지우기 전에는 그 체커로 채점합니다", display_path(checker);
        Unsteady =>
            "the failure does not repeat on this input; the solution may depend on chance, on the \
             order of a hash map or on timing",
            "같은 입력으로 다시 실행하니 실패가 재현되지 않습니다. 풀이가 난수, 해시 맵의 순서, 실행 \
             시간에 따라 달라질 수 있습니다";
        NoneSmaller =>
            "it could not be shrunk: no smaller input that was tried fails",
            "입력을 줄이지 못했습니다. 시도한 더 작은 입력은 모두 통과했습니다";
        NotEdited =>
            "it could not be shrunk; with a validator, its text could be edited",
            "입력을 줄이지 못했습니다. 검증기가 있으면 입력을 직접 고쳐 가며 줄일 수 있습니다";
        SeedIgnored =>
            "the generator does not follow its seed, so a repeat will try other inputs",
            "생성기가 시드를 따르지 않아서, 다시 실행하면 다른 입력이 나옵니다";
        OutOfTime =>
            "the run was stopped; --time-limit lets it go on longer",
            "실행을 중단했습니다. --time-limit 옵션으로 더 오래 실행할 수 있습니다";
        OutOfMemory =>
            "the run was stopped, because it wanted far too much memory",
            "메모리를 지나치게 많이 요구해서 실행을 중단했습니다";
        OutOfStack =>
            "the run was stopped with its stack nearly full; does the recursion reach its base case?",
            "스택이 거의 가득 차서 실행을 중단했습니다. 재귀가 종료 조건에 도달하는지 확인하세요";
        RunFailed(cause: String) => "the run failed: {}", "실행이 실패했습니다: {}", printable(cause);
    }
}

messages! {
    /// How it is known that a solution writes to stderr.
    #[derive(Debug)]
    pub enum Stderr {
        Code(place: Place) => "{place} writes to stderr", "{place}에서 표준 에러(stderr)에 출력합니다";
        Run(case: String) => "the solution writes to stderr on {case}", "풀이가 {case}에서 표준 에러(stderr)에 출력합니다";
        Both(case: String, place: Place) =>
            "the solution writes to stderr on {case} (see {place})",
            "풀이가 {case}에서 표준 에러(stderr)에 출력합니다 ({place} 참고)";
    }
}
