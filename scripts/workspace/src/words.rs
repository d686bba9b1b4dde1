//! What this crate says, in English and in Korean.

use std::io;
use std::path::PathBuf;

use boj_files::{did_you_mean, display_path as shown, localized, messages, printable};

use crate::address::LONGEST_ADDRESS;
use crate::companion::{MAX_MESSAGE_BYTES, MAX_SAMPLES};
use crate::moving::{LARGEST_FILE, MOST_MODULES};
use crate::settings::LONGEST_TITLE;
use crate::{ProblemId, Role};

const OTHER_PORTS: &str = "1327, 4244, 6174, 10042, 10043, 10045, 27121";

messages! {
    /// What can be wrong with a workspace, or with what is to be added to it.
    #[derive(Debug)]
    pub(crate) enum Fault {
        NotAProblem(text: String) => "`{}` is not a problem; write 9663, boj_9663 or its URL",
            "`{}`: 문제 이름이 아닙니다. 9663, boj_9663 또는 문제의 URL을 적으세요", printable(text);
        NoSuchProblem(id: ProblemId, known: Vec<ProblemId>) =>
            "there is no problem {id} here (`boj new {}` makes it){}",
            "여기에는 {id} 문제가 없습니다 (`boj new {}` 명령으로 만들 수 있습니다){}",
            id.number().map_or("URL".to_owned(), |_| id.to_string()),
            did_you_mean(&id.to_string(), known.iter().map(ProblemId::to_string));
        NoManifest(path: PathBuf) => "{} is missing; restore it, or remove the folder",
            "{} 파일이 없습니다. 파일을 복구하거나 폴더를 지우세요", shown(path);
        LongAddress => "an address has at most {LONGEST_ADDRESS} bytes",
            "주소는 {LONGEST_ADDRESS}바이트 이하여야 합니다";
        NotAnAddress(url: String) => "{} is no web address", "{}: 웹 주소가 아닙니다", printable(url);
        NoProblemAt(url: String, example: &'static str) =>
            "{} names no problem; use a page such as {example}",
            "{}: 문제 페이지의 주소가 아닙니다. 예: {example}", printable(url);

        TimeLimit => "a time limit is 0.001 to 600 seconds",
            "시간 제한은 0.001초 이상 600초 이하여야 합니다";
        MemoryLimit => "a memory limit is a whole number of MB, from 1 to 65536",
            "메모리 제한은 1 이상 65536 이하의 정수(MB)여야 합니다";
        Tolerance => "a tolerance is 0 or more, such as 1e-6",
            "허용 오차는 1e-6처럼 0 이상의 수여야 합니다";
        Points => "points are a number from 0 up, such as 30", "점수는 30처럼 0 이상의 수여야 합니다";
        NotANumber(example: &'static str) => "expected a number, such as {example}",
            "수를 적어야 합니다. 예: {example}";
        LongTitle => "a title has at most {LONGEST_TITLE} characters",
            "제목은 {LONGEST_TITLE}자 이하여야 합니다";
        NoValue(text: String) => "`{}` has no value; write KEY=VALUE, such as tolerance=1e-6",
            "`{}`에 값이 없습니다. tolerance=1e-6처럼 KEY=VALUE 꼴로 적으세요", printable(text);
        NoTable(key: String) => "`{key}` is no table", "`{key}` 항목이 테이블이 아닙니다";

        InTheWay(path: PathBuf) =>
            "`{}` already exists; choose an empty folder, or use `boj init --update`",
            "`{}` 경로가 이미 있습니다. 빈 폴더를 고르거나 `boj init --update`를 쓰세요", shown(path);
        Exists(path: PathBuf) => "{} already exists; nothing was changed",
            "{} 폴더가 이미 있어서 아무것도 바꾸지 않았습니다", shown(path);
        NoTemplate(name: String, known: Vec<String>) => "there is no template `{}` in templates/{}",
            "templates/ 폴더에 `{}` 템플릿이 없습니다{}", printable(name), did_you_mean(name, known);
        FolderForOneProblem => "to move a whole folder in, leave the problem out",
            "폴더를 통째로 가져오려면 문제 번호를 빼세요";
        NotRust(path: PathBuf) =>
            "{} is not Rust; judge another language with `boj judge --source FILE`",
            "{}: Rust 파일이 아닙니다. 다른 언어는 `boj judge --source FILE`로 채점하세요", shown(path);
        IsThisWorkspace(path: PathBuf) =>
            "{} is this workspace; name the folder of your old solutions",
            "{} 폴더는 이 워크스페이스입니다. 예전 풀이가 있는 폴더를 지정하세요", shown(path);
        CaseExists(folder: PathBuf, name: String) => "{} already has a case `{name}`",
            "{}에 `{name}` 케이스가 이미 있습니다", shown(folder);
        UnportableName(name: String) =>
            "`{}` cannot be a file name on every system; choose another",
            "`{}`: 파일 이름으로 쓸 수 없는 운영체제가 있습니다. 다른 이름을 고르세요", printable(name);

        NotAnArchive(path: PathBuf) => "{} is no archive: it has no folder testcase/boj",
            "{}에 testcase/boj 폴더가 없어 아카이브로 쓸 수 없습니다", shown(path);
        NotCompanions(origin: String) => "{origin} is not Competitive Companion's JSON",
            "{origin}: Competitive Companion의 JSON이 아닙니다";
        NoTask(origin: String) => "{origin} holds no problem", "{origin}에 문제가 없습니다";
        TooManySamples(id: ProblemId) => "problem {id} has over {MAX_SAMPLES} samples",
            "{id} 문제의 예제가 {MAX_SAMPLES}개를 넘습니다";
        CannotImport(url: String) => "cannot import {}", "{} 문제를 가져올 수 없습니다", printable(url);
        PortInUse(port: u16) =>
            "port {port} is in use; stop the other listener, or pass --port with another of the \
             extension's ports ({OTHER_PORTS})",
            "{port}번 포트가 사용 중입니다. 그 프로그램을 끄거나, 확장이 쓰는 다른 \
             포트({OTHER_PORTS})를 --port로 지정하세요";
        CannotListen(port: u16) => "cannot listen on port {port}", "{port}번 포트를 열 수 없습니다";
        Refused => "refused a request", "요청을 거부했습니다";
    }
}

messages! {
    /// Why a request is not the extension's.
    #[derive(Debug)]
    pub(crate) enum Refusal {
        Malformed => "it is cut short, or is not HTTP", "중간에 끊겼거나 HTTP가 아닙니다";
        FromWebPage => "it comes from a web page", "웹 페이지가 보낸 요청입니다";
        OtherHost => "its Host is not localhost", "`Host`가 이 컴퓨터가 아닙니다";
        NotPost => "it is not a POST", "POST 요청이 아닙니다";
        NotJson => "it is not application/json", "application/json이 아닙니다";
        NoLength => "it needs one Content-Length", "Content-Length가 하나 필요합니다";
        TooLarge => "it is over {} MB", "{} MB를 넘습니다", MAX_MESSAGE_BYTES >> 20;
    }
}

messages! {
    /// What there is to tell about a file that is to move in.
    #[derive(Debug)]
    pub enum Reason {
        NotRust => "it is not Rust", "Rust 파일이 아닙니다";
        Unreadable(error: io::Error) => "it cannot be read: {error}", "읽을 수 없습니다: {error}";
        NoFile => "it is no ordinary file", "일반 파일이 아닙니다";
        LinkToFolder => "it is a link to a folder, and links are not followed",
            "폴더를 가리키는 링크는 따라가지 않습니다";
        TooLarge => "it is over {} MB", "{} MB를 넘습니다", LARGEST_FILE >> 20;
        MaybeCp949 => "it is not UTF-8; if it is CP949 (EUC-KR), add --cp949",
            "UTF-8이 아닙니다. CP949(EUC-KR)라면 --cp949를 붙이세요";
        UnknownEncoding => "it is neither UTF-8, CP949 nor marked as UTF-16",
            "UTF-8도, CP949도, BOM이 있는 UTF-16도 아닙니다";
        Empty => "it is empty", "빈 파일입니다";
        NoMain => "it has no `fn main`", "`fn main`이 없습니다";
        NoProblem => "neither its path nor its first comment names a problem",
            "경로에도 첫 주석에도 문제 번호가 없습니다";
        OtherJudge(folder: String) => "the folder `{folder}` is another judge's",
            "`{folder}` 폴더는 다른 채점 사이트의 것입니다";
        OtherSite(id: ProblemId) =>
            "its first comment names {id}, which is none of BOJ's ordinary problems",
            "첫 주석에 적힌 {id} 문제는 백준의 일반 문제가 아닙니다";
        TwoNumbers(first: u32, second: u32) => "its path names {first} and {second}",
            "경로에 문제 번호가 둘입니다: {first}, {second}";
        HeaderDiffers(path: u32, header: u32) =>
            "its path names {path}, but its first comment names {header}",
            "경로에는 {path}번, 첫 주석에는 {header}번이라고 적혀 있습니다";
        Module(path: PathBuf, reason: Box<Reason>) => "it needs {}: {reason}",
            "{} 파일이 필요합니다: {reason}", path.display();
        TooManyModules => "it has over {MOST_MODULES} modules", "모듈이 {MOST_MODULES}개를 넘습니다";
        SameText(twin: String) => "it has the same text as {twin}", "{twin} 파일과 내용이 같습니다";
        Incomplete(error: anyhow::Error) => "its cases or limits may be missing: {error:#}",
            "케이스나 제한이 빠졌을 수 있습니다: {error:#}";
    }
}

messages! {
    /// A program in a `judge/` folder that is neither run nor included by another.
    #[derive(Debug)]
    pub enum Misnamed {
        LikeRole(path: PathBuf, role: Role, name: PathBuf) =>
            "{} is not run; if it is the {}, rename it to {}",
            "{}은(는) 실행되지 않습니다. {}라면 이름을 {}(으)로 바꾸세요", shown(path), role.noun(), shown(name);
        NoRole(path: PathBuf) =>
            "{} is not run; judge/ holds one each of generator, reference, validator, checker and \
             interactor, by those names, and wrong solutions in wrong/",
            "{}은(는) 실행되지 않습니다. judge/에는 generator, reference, validator, checker, \
             interactor라는 이름의 파일을 하나씩 두고, 틀린 풀이는 wrong/에 둡니다", shown(path);
    }
}

impl Role {
    /// What a message calls it. Each Korean one ends in a vowel, for the particle that follows.
    pub fn noun(self) -> &'static str {
        let korean = match self {
            Self::Generator => "생성기",
            Self::Reference => "정답 코드",
            Self::Validator => "검증기",
            Self::Checker => "체커",
            Self::Interactor => "인터랙터",
        };
        localized(self.name(), korean)
    }
}
