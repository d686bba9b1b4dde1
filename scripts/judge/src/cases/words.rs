//! What is said of a folder's flaws, in English and in Korean.

use std::fmt;
use std::path::{Path, PathBuf};

use boj_files::{cannot_read, display_path, printable, tr};

use super::Flaw;

const MOST_NAMED_FILES: usize = 10;

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::Unreadable(path, kind) => format!("{}: {kind}", cannot_read(path)),
            Self::NotText(path) => tr!(
                "{} is no text, or is UTF-16 without a byte-order mark; save it as UTF-8",
                "{}: 텍스트가 아니거나 BOM 없는 UTF-16입니다. UTF-8로 저장하세요",
                display_path(path)
            ),
            Self::NoFile(path) => tr!(
                "{} may be test data, but is no file or is a link to nothing",
"{}: 테스트 데이터 같지만 파일이 아니거나 끊어진 링크입니다",
                display_path(path)
            ),
            Self::NoCases(folder) => {
                tr!("no cases in {}", "{}에 테스트 케이스가 없습니다", display_path(folder))
            }
            Self::NoInput(answer) => tr!(
                "{} has no input: {}.in is missing",
                "{}의 입력 파일({}.in)이 없습니다",
                display_path(answer),
                stem_of(answer)
            ),
            Self::NoAnswer(input) if input.extension().is_none_or(|it| it != "in") => tr!(
"{} has no expected output: add one, or move the input away",
"{}의 정답 파일이 없습니다. 정답 파일을 추가하거나 입력을 다른 곳으로 옮기세요", display_path(input)),
            Self::NoAnswer(input) => {
                let (stem, input) = (stem_of(input), display_path(input));
                tr!(
                    "{input} has no expected output: add {stem}.out or {stem}.ans, or an empty {stem}.unchecked to run it for time only",
                    "{input}의 정답 파일이 없습니다. {stem}.out이나 {stem}.ans를 추가하세요. 시간만 재려면 빈 {stem}.unchecked 파일을 만드세요"
                )
            }
            Self::Misnamed(path) => tr!(
                "{} is named like test data, but makes no case; name a case's files NAME.in and NAME.ans, or move it away",
                "{}: 테스트 데이터 같지만 케이스를 이루지 못합니다. 이름을 NAME.in과 NAME.ans로 맞추거나 다른 곳으로 옮기세요",
                display_path(path)
            ),
            Self::Packed(path) => tr!(
                "{} may hold cases; unpack it into a folder of its name, or move it away",
                "{}에 케이스가 들어 있을 수 있습니다. 같은 이름의 폴더에 압축을 풀거나 다른 곳으로 옮기세요",
                display_path(path)
            ),
            Self::Rivals(first, second) => tr!(
                "{} and {} differ; keep one of them",
                "{}, {} 두 파일의 내용이 다릅니다. 하나만 남기세요",
                display_path(first),
                display_path(second)
            ),
            Self::Unused { file, chosen } => tr!(
                "{} differs from {}, and was not used",
                "{}의 내용이 {}와(과) 달라서 사용하지 않았습니다",
                display_path(file),
                display_path(chosen)
            ),
            Self::NotForSolutions(folder) => tr!(
                "not judged: {} is not for solutions",
                "채점하지 않았습니다: {}은(는) 풀이를 채점하는 데이터가 아닙니다",
                display_path(folder)
            ),
            Self::Strays(files) => tr!(
                "not judged, because they are not an input with its answer: {}",
                "입력과 정답의 짝이 아니어서 채점하지 않았습니다: {}",
                listed(files)
            ),
        })
    }
}

impl std::error::Error for Flaw {}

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
