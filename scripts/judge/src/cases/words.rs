//! What is said of a folder's flaws, in English and in Korean.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use boj_files::{cannot_read, did_you_mean, display_path, messages, printable, tr};

const MOST_NAMED_FILES: usize = 10;

messages! {
    /// What is wrong with some files among the cases.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Flaw {
        Unreadable(path: PathBuf, kind: ErrorKind) => "{}: {kind}", "{}: {kind}", cannot_read(path);
        NotText(path: PathBuf) => "{} is no text, or is UTF-16 without a byte-order mark; save it as UTF-8",
            "{}: 텍스트가 아니거나 BOM 없는 UTF-16입니다. UTF-8로 저장하세요", display_path(path);
        NoFile(path: PathBuf) => "{} may be test data, but is no file or is a link to nothing",
            "{}: 테스트 데이터 같지만 파일이 아니거나 끊어진 링크입니다", display_path(path);
        NoCases(folder: PathBuf) => "no cases in {}", "{}에 테스트 케이스가 없습니다", display_path(folder);
        NoInput(answer: PathBuf) => "{} has no input: {}.in is missing",
            "{}의 입력 파일({}.in)이 없습니다", display_path(answer), stem_of(answer);
        NoAnswer(input: PathBuf)
            => "{0} has no expected output: add {1}.out or {1}.ans, or an empty {1}.unchecked to run it for time only",
            "{0}의 정답 파일이 없습니다. {1}.out이나 {1}.ans를 추가하세요. 시간만 재려면 빈 {1}.unchecked 파일을 만드세요",
            display_path(input), stem_of(input);
        EmptySubtask(name: String, folders: Vec<String>)
            => "the subtask `{}` has no cases: it needs a folder of that name among the fixtures{}",
            "서브태스크 `{}`에 케이스가 없습니다. 케이스 폴더 안에 같은 이름의 폴더가 필요합니다{}",
            printable(name), did_you_mean(name, folders);
        Misnamed(path: PathBuf)
            => "{} is named like test data, but makes no case; name a case's files NAME.in and NAME.ans, or move it away",
            "{}: 테스트 데이터 같지만 케이스를 이루지 못합니다. 이름을 NAME.in과 NAME.ans로 맞추거나 다른 곳으로 옮기세요",
            display_path(path);
        Packed(path: PathBuf) => "{} may hold cases; unpack it into a folder of its name, or move it away",
            "{}에 케이스가 들어 있을 수 있습니다. 같은 이름의 폴더에 압축을 풀거나 다른 곳으로 옮기세요", display_path(path);
        /// Two files that differ have one name and one role.
        Rivals(first: PathBuf, second: PathBuf) => "{} and {} differ; keep one of them",
            "{}, {} 두 파일의 내용이 다릅니다. 하나만 남기세요", display_path(first), display_path(second);
        Unused(file: PathBuf, chosen: PathBuf) => "{} differs from {}, and was not used",
            "{}의 내용이 {}와(과) 달라서 사용하지 않았습니다", display_path(file), display_path(chosen);
        NotForSolutions(path: PathBuf) => "not judged: {} is not for solutions",
            "채점하지 않았습니다: {}은(는) 풀이를 채점하는 데이터가 아닙니다", display_path(path);
        Strays(files: Vec<PathBuf>) => "not judged, because they are not an input with its answer: {}",
            "입력과 정답의 짝이 아니어서 채점하지 않았습니다: {}", listed(files);
    }
}

/// The file's name without its extension, and without the `.txt` that Notepad appends.
fn stem_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(".txt");
    printable(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

fn listed(files: &[PathBuf]) -> String {
    let named = files.iter().take(MOST_NAMED_FILES).map(|path| display_path(path));
    let list = Vec::from_iter(named).join(", ");
    match files.len().saturating_sub(MOST_NAMED_FILES) {
        0 => list,
        more => tr!("{list} and {more} more", "{list} 외 {more}개"),
    }
}
