//! What this crate says, in English and in Korean.

use std::fmt::{self, Display, Formatter};

use boj_files::{did_you_mean, display_path as shown, localized, printable, tr};

use crate::address::LONGEST_ADDRESS;
use crate::companion::{MAX_MESSAGE_BYTES, MAX_SAMPLES, Refusal};
use crate::moving::{LARGEST_FILE, MOST_MODULES, Reason};
use crate::settings::LONGEST_TITLE;
use crate::{Fault, Misnamed, ProblemId, Role};

impl Display for Fault {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NotAProblem(text) => tr!(
                "`{}` is not a problem; write 9663, boj_9663 or its URL",
                "`{}`: 문제 이름이 아닙니다. 9663, boj_9663 또는 문제의 URL을 적으세요",
                printable(text)
            ),
            Self::NoSuchProblem { id, known } => {
                let nearest = did_you_mean(&id.to_string(), known.iter().map(ProblemId::to_string));
                let name = id.number().map_or("URL".to_owned(), |_| id.to_string());
                tr!(
                    "there is no problem {id} here (`boj new {name}` makes it){nearest}",
                    "여기에는 {id} 문제가 없습니다 (`boj new {name}` 명령으로 만들 수 있습니다){nearest}"
                )
            }
            Self::NoManifest(path) => tr!(
                "{} is missing; restore it, or remove the folder",
                "{} 파일이 없습니다. 파일을 복구하거나 폴더를 지우세요",
                shown(path)
            ),
            Self::LongAddress => tr!(
                "an address has at most {LONGEST_ADDRESS} bytes",
                "주소는 {LONGEST_ADDRESS}바이트 이하여야 합니다"
            ),
            Self::NotAnAddress(url) => tr!(
                "{} is no web address",
                "{}: 웹 주소가 아닙니다",
                printable(url)
            ),
            Self::NoProblemAt { url, example } => tr!(
                "{} names no problem; use a page such as {example}",
                "{}: 문제 페이지의 주소가 아닙니다. 예: {example}",
                printable(url)
            ),

            Self::TimeLimit => tr!(
                "a time limit is 0.001 to 600 seconds",
                "시간 제한은 0.001초 이상 600초 이하여야 합니다"
            ),
            Self::MemoryLimit => tr!(
                "a memory limit is a whole number of MB, from 1 to 65536",
                "메모리 제한은 1 이상 65536 이하의 정수(MB)여야 합니다"
            ),
            Self::Tolerance => tr!(
                "a tolerance is 0 or more, such as 1e-6",
                "허용 오차는 1e-6처럼 0 이상의 수여야 합니다"
            ),
            Self::Points => tr!(
                "points are a number from 0 up, such as 30",
                "점수는 30처럼 0 이상의 수여야 합니다"
            ),
            Self::NotANumber { example } => tr!(
                "expected a number, such as {example}",
                "수를 적어야 합니다. 예: {example}"
            ),
            Self::LongTitle => tr!(
                "a title has at most {LONGEST_TITLE} characters",
                "제목은 {LONGEST_TITLE}자 이하여야 합니다"
            ),
            Self::NoValue(text) => tr!(
                "`{}` has no value; write KEY=VALUE, such as tolerance=1e-6",
                "`{}`에 값이 없습니다. tolerance=1e-6처럼 KEY=VALUE 꼴로 적으세요",
                printable(text)
            ),
            Self::NoTable(key) => tr!("`{key}` is no table", "`{key}` 항목이 테이블이 아닙니다"),

            Self::InTheWay(path) => tr!(
                "{} already exists; choose an empty folder, or use `boj init --update`",
                "{} 경로가 이미 있습니다. 빈 폴더를 고르거나 `boj init --update`를 쓰세요",
                shown(path)
            ),
            Self::Exists(path) => tr!(
                "{} already exists; nothing was changed",
                "{} 폴더가 이미 있어서 아무것도 바꾸지 않았습니다",
                shown(path)
            ),
            Self::NoTemplate { name, folder, known } => {
                let (nearest, name) = (did_you_mean(name, known), printable(name));
                tr!(
                    "there is no template `{name}` in {}{nearest}",
                    "{} 폴더에 `{name}` 템플릿이 없습니다{nearest}",
                    shown(folder)
                )
            }
            Self::FolderForOneProblem => tr!(
                "to move a whole folder in, leave the problem out",
                "폴더를 통째로 가져오려면 문제 번호를 빼세요"
            ),
            Self::NotRust(path) => tr!(
                "{} is not Rust; judge another language with `boj judge --source FILE`",
                "{}: Rust 파일이 아닙니다. 다른 언어는 `boj judge --source FILE`로 채점하세요",
                shown(path)
            ),
            Self::CannotAdopt(path, reason) => format!("{}: {reason}", shown(path)),
            Self::IsThisWorkspace(path) => tr!(
                "{} is this workspace; name the folder of your old solutions",
                "{} 폴더는 이 워크스페이스입니다. 예전 풀이가 있는 폴더를 지정하세요",
                shown(path)
            ),
            Self::CaseExists { folder, name } => tr!(
                "{} already has a case `{name}`",
                "{}에 `{name}` 케이스가 이미 있습니다",
                shown(folder)
            ),
            Self::UnportableName(name) => tr!(
                "`{}` cannot be a file name on every system; choose another",
                "`{}`: 파일 이름으로 쓸 수 없는 운영체제가 있습니다. 다른 이름을 고르세요",
                printable(name)
            ),

            Self::NotAnArchive(path) => tr!(
                "{} is no archive: it has no folder testcase/boj",
                "{}에 testcase/boj 폴더가 없어 아카이브로 쓸 수 없습니다",
                shown(path)
            ),
            Self::NotCompanions { origin } => tr!(
                "{origin} is not Competitive Companion's JSON",
                "{origin}: Competitive Companion의 JSON이 아닙니다"
            ),
            Self::NoTask { origin } => tr!(
                "{origin} holds no problem",
                "{origin}에 문제가 없습니다"
            ),
            Self::TooManySamples(id) => tr!(
                "problem {id} has over {MAX_SAMPLES} samples",
                "{id} 문제의 예제가 {MAX_SAMPLES}개를 넘습니다"
            ),
            Self::CannotImport { url } => tr!(
                "cannot import {}",
                "{} 문제를 가져올 수 없습니다",
                printable(url)
            ),
            Self::PortInUse(port) => {
                let others = "1327, 4244, 6174, 10042, 10043, 10045, 27121";
                tr!(
                    "port {port} is in use; stop the other listener, or pass --port with \
                     another of the extension's ports ({others})",
                    "{port}번 포트가 사용 중입니다. 그 프로그램을 끄거나, 확장이 쓰는 다른 포트({others})를 --port로 지정하세요"
                )
            }
            Self::CannotListen(port) => tr!(
                "cannot listen on port {port}",
                "{port}번 포트를 열 수 없습니다"
            ),
        })
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let reason = match self {
            Self::Malformed => {
                tr!("it is cut short, or is not HTTP", "중간에 끊겼거나 HTTP가 아닙니다")
            }
            Self::FromWebPage => tr!("it comes from a web page", "웹 페이지가 보낸 요청입니다"),
            Self::OtherHost => tr!("its Host is not localhost", "`Host`가 이 컴퓨터가 아닙니다"),
            Self::NotPost => tr!("it is not a POST", "POST 요청이 아닙니다"),
            Self::NotJson => tr!("it is not application/json", "application/json이 아닙니다"),
            Self::NoLength => {
                tr!("it needs one Content-Length", "Content-Length가 하나 필요합니다")
            }
            Self::TooLarge => tr!("it is over {} MB", "{} MB를 넘습니다", MAX_MESSAGE_BYTES >> 20),
        };
        formatter.write_str(&tr!("refused a request: {reason}", "요청을 거부했습니다: {reason}"))
    }
}

impl Display for Reason {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::NotRust => tr!("it is not Rust", "Rust 파일이 아닙니다"),
            Self::Unreadable(error) => {
                tr!("it cannot be read: {error}", "읽을 수 없습니다: {error}")
            }
            Self::NoFile => tr!("it is no ordinary file", "일반 파일이 아닙니다"),
            Self::LinkToFolder => tr!(
                "it is a link to a folder, and links are not followed",
                "폴더를 가리키는 링크는 따라가지 않습니다"
            ),
            Self::TooLarge => tr!("it is over {} MB", "{} MB를 넘습니다", LARGEST_FILE >> 20),
            Self::MaybeCp949 => tr!(
                "it is not UTF-8; if it is CP949 (EUC-KR), add --cp949",
                "UTF-8이 아닙니다. CP949(EUC-KR)라면 --cp949를 붙이세요"
            ),
            Self::UnknownEncoding => tr!(
                "it is neither UTF-8, CP949 nor marked as UTF-16",
                "UTF-8도, CP949도, BOM이 있는 UTF-16도 아닙니다"
            ),
            Self::Empty => tr!("it is empty", "빈 파일입니다"),
            Self::NoMain => tr!("it has no `fn main`", "`fn main`이 없습니다"),
            Self::NoProblem => tr!(
                "neither its path nor its first comment names a problem",
                "경로에도 첫 주석에도 문제 번호가 없습니다"
            ),
            Self::OtherJudge { folder } => tr!(
                "the folder `{folder}` is another judge's",
                "`{folder}` 폴더는 다른 채점 사이트의 것입니다"
            ),
            Self::OtherSite(id) => tr!(
                "its first comment names {id}, which is none of BOJ's ordinary problems",
                "첫 주석에 적힌 {id} 문제는 백준의 일반 문제가 아닙니다"
            ),
            Self::TwoNumbers(first, second) => tr!(
                "its path names {first} and {second}",
                "경로에 문제 번호가 둘입니다: {first}, {second}"
            ),
            Self::HeaderDiffers { path, header } => tr!(
                "its path names {path}, but its first comment names {header}",
                "경로에는 {path}번, 첫 주석에는 {header}번이라고 적혀 있습니다"
            ),
            Self::Module(path, reason) => {
                tr!("it needs {}: {reason}", "{} 파일이 필요합니다: {reason}", path.display())
            }
            Self::TooManyModules => {
                tr!("it has over {MOST_MODULES} modules", "모듈이 {MOST_MODULES}개를 넘습니다")
            }
            Self::SameText { twin } => {
                tr!("it has the same text as {twin}", "{twin} 파일과 내용이 같습니다")
            }
            Self::Other(error) => format!("{error:#}"),
        })
    }
}

impl Display for Misnamed {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let path = shown(&self.path);
        formatter.write_str(&match &self.meant {
            Some((role, name)) => tr!(
                "{path} is not run; if it is the {}, rename it to {}",
                "{path}은(는) 실행되지 않습니다. {}라면 이름을 {}(으)로 바꾸세요",
                role.noun(),
                shown(name)
            ),
            None => tr!(
                "{path} is not run; judge/ holds one each of generator, reference, validator, \
                 checker and interactor, by those names, and wrong solutions in wrong/",
                "{path}은(는) 실행되지 않습니다. judge/에는 generator, reference, validator, checker, \
                 interactor라는 이름의 파일을 하나씩 두고, 틀린 풀이는 wrong/에 둡니다"
            ),
        })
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
