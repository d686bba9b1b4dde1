//! What this crate says, in English and in Korean.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use crate::yaml::{MOST_BRACKETS, MOST_KILOBYTES};
use crate::{TomlFault, did_you_mean, display_path, localized, messages, printable, tr};

/// serde's words, and ours in English and in Korean.
const SERDES_WORDS: [(&str, &str, &str); 9] = [
    ("unknown field", "unknown setting", "알 수 없는 설정"),
    ("unknown variant", "unknown value", "알 수 없는 값"),
    ("invalid type", "invalid type", "잘못된 형식"),
    ("invalid value", "invalid value", "잘못된 값"),
    ("duplicate key", "duplicate key", "중복된 키"),
    (
        "expected f64",
        "expected a number without quotes or unit",
        "따옴표와 단위 없이 수만 적으세요",
    ),
    (", expected a boolean", ", expected a boolean", ". `true`나 `false`를 적으세요"),
    (", expected one of", ", expected one of", ". 쓸 수 있는 값:"),
    (", expected", ", expected", ". 쓸 수 있는 값:"),
];

/// The context of an error in reading a file or a folder.
pub fn cannot_read(path: &Path) -> String {
    tr!("cannot read {}", "{} 경로를 읽을 수 없습니다", display_path(path))
}

/// The context of an error in making, changing or removing a file or a folder.
pub fn cannot_write(path: &Path) -> String {
    tr!("cannot write {}", "{} 경로에 쓸 수 없습니다", display_path(path))
}

pub(crate) fn offer(name: &str) -> String {
    tr!("; did you mean `{name}`?", ". 혹시 `{name}`인가요?")
}

messages! {
    #[derive(Debug)]
    pub(crate) enum Fault {
        Utf16(origin: String) => "{origin} is saved as UTF-16; save it as UTF-8",
            "{origin} 파일이 UTF-16으로 저장되어 있습니다. UTF-8로 저장하세요";
        UnmarkedUtf16(origin: String) =>
            "{origin} seems to be UTF-16 with no byte-order mark; save it as UTF-8",
            "{origin} 파일은 BOM이 없는 UTF-16으로 보입니다. UTF-8로 저장하세요";
        Cp949(origin: String, line: usize) =>
            "{origin}:{line}: this is saved as CP949 (EUC-KR); save it as UTF-8",
            "{origin}:{line}: CP949(EUC-KR)로 저장되어 있습니다. UTF-8로 저장하세요";
        Invalid(origin: String, line: usize) =>
            "{origin}:{line}: this is not valid UTF-8; save it as UTF-8",
            "{origin}:{line}: 올바른 UTF-8이 아닙니다. UTF-8로 저장하세요";
        TooMuchYaml(path: PathBuf) =>
            "{} is too large or nested too deeply: a YAML file may have {MOST_KILOBYTES} KB and \
             {MOST_BRACKETS} opening brackets",
            "{} 파일이 너무 크거나 너무 깊게 중첩되어 있습니다. YAML 파일은 {MOST_KILOBYTES} KB, \
             여는 괄호 {MOST_BRACKETS}개까지 읽습니다", display_path(path);
        NotAnEdition(text: String) => "the edition is 2021 or 2024, not {text:?}",
            "에디션은 2021 또는 2024여야 합니다: {text:?}";
    }
}

impl Display for TomlFault {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let mut quoted = self.message.split('`').skip(1).step_by(2);
        let suggestion = match quoted.next() {
            Some(typed) if self.message.starts_with("unknown ") => did_you_mean(typed, quoted),
            _ => String::new(),
        };
        let reword = |text: String, &(serde, english, korean): &(&str, &str, &str)| {
            text.replace(serde, localized(english, korean))
        };
        let message = SERDES_WORDS.iter().fold(self.message.clone(), reword);
        write!(formatter, "{}{suggestion}", printable(message.trim_end()))
    }
}
