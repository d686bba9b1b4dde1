//! Why a package is refused, and what is noted of it, in English and in Korean.

use std::path::{Path, PathBuf};

use boj_files::{did_you_mean, display_path, messages, printable};
use boj_workspace::{MemoryLimit, TimeLimit};

messages! {
    #[derive(Debug)]
    pub(super) enum Refusal {
        NoPackage => "this is no Kattis package; name the unpacked folder of one problem, which holds data/",
            "Kattis 패키지가 아닙니다. 압축을 푼, data/가 들어 있는 문제 폴더 하나를 지정하세요";
        Key(key: String, known: &'static [&'static str]) => "the format has no key `{}` here{}",
            "이 자리에 `{}` 키는 쓸 수 없습니다{}", printable(key), did_you_mean(key, *known);
        Value(key: String, value: String) => "`{key}: {}` is not supported",
            "`{key}: {}` 설정은 지원하지 않습니다", printable(value);
        NoNumber(key: String, value: String) => "`{key}` must be a number, not `{}`",
            "`{key}`의 값 `{}`은(는) 수가 아닙니다", printable(value);
        NoValidator => "the package needs its own validator, but has none in output_validators/ or \
            output_validator/; --checker or --tolerance can replace it",
            "전용 채점 프로그램이 필요하지만 output_validators/나 output_validator/에 없습니다. \
            --checker나 --tolerance로 대신할 수 있습니다";
        SeveralInteractors => "an interactive problem must have only one output validator",
            "인터랙티브 문제는 채점 프로그램이 하나여야 합니다";
        NamedValidator => "choosing one of several output validators by `name` is not supported",
            "여러 채점 프로그램 중 하나를 `name`으로 고르는 기능은 지원하지 않습니다";
        Python2 => "this is Python 2, which is not supported; port it to Python 3",
            "Python 2 프로그램은 지원하지 않습니다. Python 3으로 고쳐 주세요";
        StaticValidator => "a static validator is not supported",
            "소스 코드를 검사하는 static validator는 지원하지 않습니다";
        OwnGrader => "a package's own grader (`grading: custom`) is not supported",
            "패키지의 전용 grader(`grading: custom`)는 지원하지 않습니다";
        Included => "files that are added to every solution are not supported",
            "모든 풀이에 파일을 덧붙이는 문제는 지원하지 않습니다";
        InputFiles => "files for the solution to read cannot be given here",
            "풀이가 읽을 파일을 주는 입력은 지원하지 않습니다";
        Arguments => "`args` gives the solution arguments, which cannot be done here",
            "`args`로 풀이에 명령행 인자를 주는 입력은 지원하지 않습니다";
        TooMuchCode(kilobytes: f64) => "the package allows {kilobytes} KB of code (`limits.code`), and this is longer",
            "패키지의 소스 코드 길이 제한(`limits.code`)인 {kilobytes} KB를 넘습니다";
        Yml => "the format reads no `.yml` file; rename it to `.yaml`",
            "패키지 형식은 `.yml` 파일을 읽지 않습니다. 확장자를 `.yaml`로 바꾸세요";
        TooDeep => "it is nested too deeply", "폴더가 너무 깊게 중첩되어 있습니다";
        NoMaxScore => "this group needs a `max_score` of 0 or more",
            "이 그룹에는 0 이상의 `max_score`가 필요합니다";
        MixedGroup => "it holds both groups and cases of no group; each group needs a test_group.yaml",
            "그룹과, 그룹에 속하지 않은 케이스가 섞여 있습니다. 그룹마다 test_group.yaml이 필요합니다";
        Required(group: String) => "`require_pass` names `{}`, which is no earlier group",
            "`require_pass`의 `{}`은(는) 앞선 그룹이 아닙니다", printable(group);
    }
}

impl Refusal {
    pub fn at(self, path: &Path) -> anyhow::Error {
        anyhow::Error::new(self).context(display_path(path))
    }
}

messages! {
    #[derive(Clone, Debug, PartialEq)]
    pub enum Note {
        AssumedTime(limit: TimeLimit) => "the package gives no time limit; assuming {} s and the \
            language's extra time (--time-limit sets another)",
            "패키지에 시간 제한이 없어 {}초에 언어별 추가 시간을 더한 값으로 가정합니다 \
            (--time-limit으로 바꿀 수 있습니다)", limit.0.as_secs_f64();
        AssumedMemory(limit: MemoryLimit) => "the package gives no memory limit; assuming {} MB",
            "패키지에 메모리 제한이 없어 {} MB로 가정합니다", limit.0;
        DerivedTime(limit: TimeLimit, submission: PathBuf, seconds: f64)
            => "the time limit is {} s, because {} takes {seconds:.2} s here (--time-limit sets another)",
            "시간 제한은 {}초입니다. 이 컴퓨터에서 {}의 실행 시간이 {seconds:.2}초이기 때문입니다 \
            (--time-limit으로 바꿀 수 있습니다)", limit.0.as_secs_f64(), display_path(submission);
        Untimed(number: usize, first: PathBuf)
            => "the time limit leaves out what does not run here: {number} of the accepted submissions, such as {}",
            "정답 제출 중 {} 등 {number}개는 여기서 실행되지 않아 시간 제한 계산에서 뺐습니다", display_path(first);
        UnaskedValidator => "the package's output validator is not used: problem.yaml lacks `validation: custom`",
            "problem.yaml에 `validation: custom`이 없어 패키지의 채점 프로그램을 쓰지 않습니다";
        OnlySamples => "the package has only samples, and no case in data/secret",
            "패키지에 예제만 있고 data/secret에는 케이스가 없습니다";
        Languages(codes: Vec<String>) => "the package's own judge takes only these languages: {}",
            "이 패키지의 원래 채점기는 다음 언어만 받습니다: {}", printable(&codes.join(", "));
    }
}
