//! Why a package is refused and what is noted of it, in English and in Korean.

use std::fmt;
use std::path::Path;

use boj_files::{display_path, printable, tr};

#[derive(Debug)]
pub(super) enum Refusal {
    NoPackage,
    Kind(String),
    NoValidator,
    SeveralInteractors,
    TooDeep,
    InputFiles,
    Arguments,
    NoNumber { key: &'static str, value: String },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    AssumedTime { seconds: f64 },
    AssumedMemory { megabytes: u64 },
    UnaskedValidator,
    OwnGrader,
    Included,
}

impl Refusal {
    pub fn at(self, path: &Path) -> anyhow::Error {
        anyhow::Error::new(self).context(display_path(path))
    }
}

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&match self {
            Self::NoPackage => tr!(
                "this is no Kattis package; name the unpacked folder of one problem, which holds data/",
                "Kattis 패키지가 아닙니다. 압축을 푼, data/가 들어 있는 문제 폴더 하나를 지정하세요"
            ),
            Self::Kind(kind) => {
                tr!("a {kind} problem cannot be judged here", "{kind} 문제는 채점할 수 없습니다")
            }
            Self::NoValidator => tr!(
                "the package needs its own validator, but has none in output_validators/ or output_validator/",
                "전용 채점 프로그램이 필요하지만 output_validators/나 output_validator/에 없습니다"
            ),
            Self::SeveralInteractors => tr!(
                "an interactive problem must have only one output validator",
                "인터랙티브 문제는 채점 프로그램이 하나여야 합니다"
            ),
            Self::TooDeep => tr!("it is nested too deeply", "폴더가 너무 깊게 중첩되어 있습니다"),
            Self::InputFiles => tr!(
                "files for the solution to read cannot be given here",
                "풀이가 읽을 파일을 주는 입력은 지원하지 않습니다"
            ),
            Self::Arguments => tr!(
                "`args` gives the solution arguments, which cannot be done here",
                "`args`로 풀이에 명령행 인자를 주는 입력은 지원하지 않습니다"
            ),
            Self::NoNumber { key, value } => tr!(
                "`{key}` must be a number, not `{value}`",
                "`{key}`의 값 `{value}`은(는) 수가 아닙니다"
            ),
        }))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&match self {
            Self::AssumedTime { seconds } => tr!(
                "the package gives no time limit; assuming {seconds} s and the language's extra time (--time-limit sets another)",
                "패키지에 시간 제한이 없어 {seconds}초에 언어별 추가 시간을 더한 값으로 가정합니다 (--time-limit으로 바꿀 수 있습니다)"
            ),
            Self::AssumedMemory { megabytes } => tr!(
                "the package gives no memory limit; assuming {megabytes} MB",
                "패키지에 메모리 제한이 없어 {megabytes} MB로 가정합니다"
            ),
            Self::UnaskedValidator => tr!(
                "the package's output validator is not used: problem.yaml lacks `validation: custom`",
                "problem.yaml에 `validation: custom`이 없어 패키지의 채점 프로그램을 쓰지 않습니다"
            ),
            Self::OwnGrader => tr!(
                "the package's own grader is not run, so the groups get verdicts and no scores",
                "패키지의 전용 grader는 실행하지 않으므로 그룹마다 점수 없이 결과만 표시합니다"
            ),
            Self::Included => tr!(
                "the files in the package's include/ are not added to the solution",
                "패키지의 include/에 있는 파일은 풀이에 추가되지 않습니다"
            ),
        })
    }
}
