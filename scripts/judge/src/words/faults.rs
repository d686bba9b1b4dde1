//! Why a program could not be built, run or judged.

use std::path::PathBuf;

use boj_files::{display_path, messages, printable};

use super::summary;
use crate::Exit;

messages! {
    #[derive(Debug)]
    pub(crate) enum Fault {
        NoCurrentFolder => "cannot find the current folder", "현재 폴더를 찾을 수 없습니다";
        NoRoom(folder: PathBuf) => "there is no room left in {}; free some, for example with `boj clean`",
            "{}에 남은 공간이 없습니다. `boj clean` 등으로 공간을 확보하세요", display_path(folder);
        WasFull => "the disk was full while a program ran", "프로그램이 실행되는 동안 디스크가 가득 찼습니다";
        NoAnswer(input: PathBuf) => "{} has no expected output", "{}의 정답 파일이 없습니다", display_path(input);
        CannotCompare(answer: PathBuf) => "cannot compare the output with {}",
            "출력을 {} 파일과 비교할 수 없습니다", display_path(answer);
        UnknownProtocol => "use testlib, boj or kattis", "testlib, boj, kattis 중 하나를 쓰세요";
        NoValidator => "the package has no output validator", "패키지에 채점 프로그램이 없습니다";
        FlagNeedsNumber(flag: String) => "`{flag}` needs a number after it, such as 1e-6",
            "`{flag}` 뒤에는 1e-6 같은 수가 와야 합니다";
        UnknownFlag(flag: String) => "the default validator has no flag `{}`",
            "기본 채점기에는 `{}` 플래그가 없습니다", printable(flag);

        CannotStart(program: PathBuf) => "cannot start {}", "{} 프로그램을 시작할 수 없습니다", display_path(program);
        CannotWatch => "cannot start the process that watches over programs",
            "프로그램을 감시하는 프로세스를 시작할 수 없습니다";
        LostWatcher => "the process that watched over the program was killed",
            "프로그램을 감시하던 프로세스가 강제 종료되었습니다";

        UnknownLanguage(path: PathBuf, known: Vec<String>) =>
            "cannot tell the language of {}; the known extensions are .{}",
            "{} 파일의 언어를 알 수 없습니다. 지원하는 확장자: .{}", display_path(path), known.join(", .");
        NoSource(path: PathBuf, most_mb: u64) => "{} is no source file of at most {most_mb} MB",
            "{}: {most_mb} MB 이하의 소스 파일이 아닙니다", display_path(path);
        NoProgram(folder: PathBuf) => "{} holds no program in a known language",
            "{}에는 아는 언어로 된 프로그램이 없습니다", display_path(folder);
        NoMain(folder: PathBuf) => "cannot tell which file in {} starts the program; call it `main`",
            "{}의 어느 파일이 프로그램의 시작인지 알 수 없습니다. 그 파일의 이름을 `main`으로 바꾸세요",
            display_path(folder);
        BadLanguage(name: String, built_in: Vec<String>) => "bad settings in `languages.{}` (built in: {})",
            "`languages.{}` 설정이 잘못되었습니다 (기본 언어: {})", printable(name), built_in.join(", ");
        NoExtensions => "`extensions` must name at least one", "`extensions`에 확장자를 하나 이상 적어야 합니다";
        EmptyRun => "`run` must name a command", "`run`에 명령을 적어야 합니다";
        NoCommand => "it needs a `build` or a `run` command", "`build`나 `run` 명령이 필요합니다";
        NotPositive(key: &'static str) => "`{key}` must be above 0", "`{key}` 값은 0보다 커야 합니다";
        NegativeTime => "`extra-time` must be 0 or more", "`extra-time` 값은 0 이상이어야 합니다";

        NotFound(command: String) => "`{}` was not found", "`{}` 명령을 찾을 수 없습니다", printable(command);
        DoesNotWork(tool: PathBuf, said: String) => "{} does not work: {}",
            "{} 프로그램이 동작하지 않습니다: {}", display_path(tool), summary(said);
        MustInstall(cause: anyhow::Error, language: String, install: Install) =>
            "{cause:#}; to run {} programs, install {install}",
            "{cause:#}. {} 프로그램을 실행하려면 다음을 설치하세요: {install}", printable(language);
        BadToolchain(name: String) => "cannot use the toolchain `{}`", "`{}` 툴체인을 쓸 수 없습니다", printable(name);
        BadRustVersion(text: String) => "`{}` is no version of Rust, such as \"1.89\"",
            "`{}`은(는) \"1.89\" 같은 Rust 버전이 아닙니다", printable(text);
        NoRustc => "no rustc is there", "그 경로에 rustc가 없습니다";
        MissingToolchain(name: String) => "install it with `rustup toolchain install {}`",
            "`rustup toolchain install {}` 명령으로 설치하세요", boj_files::shell_word(name);
        Unfinished(log: String) => "the compiler could not finish\n{log}", "컴파일러가 작업을 마치지 못했습니다\n{log}";
        NothingMade(log: String) => "the compiler reported success, but made no program; is its linker broken?\n{log}",
            "컴파일러가 성공했다고 했지만 프로그램을 만들지 않았습니다. 링커를 확인하세요\n{log}";
        BrokenCompiler(exit: Exit, install: Install, log: String) =>
            "the compiler failed with {exit}, through no fault of the source; you may need to install {install}\n{log}",
            "컴파일러가 실패했지만({exit}) 소스의 잘못이 아닙니다. 다음을 설치해야 할 수 있습니다: {install}\n{log}";
    }
}

messages! {
    /// What to install when a command is missing.
    #[derive(Clone, Debug, Default)]
    pub(crate) enum Install {
        Rust => "Rust, from https://rustup.rs", "Rust (https://rustup.rs)";
        Linker => "a C compiler or Visual Studio's build tools", "C 컴파일러 또는 Visual Studio 빌드 도구";
        C => "GCC or Clang (Debian: apt install g++; macOS: xcode-select --install; Windows: MSYS2)",
            "GCC 또는 Clang (Debian: apt install g++, macOS: xcode-select --install, Windows: MSYS2)";
        Python => "Python 3 (Debian: apt install python3; or https://www.python.org)",
            "Python 3 (Debian: apt install python3, 또는 https://www.python.org)";
        Java => "a JDK (Debian: apt install default-jdk; or https://adoptium.net)",
            "JDK (Debian: apt install default-jdk, 또는 https://adoptium.net)";
        Node => "Node.js (Debian: apt install nodejs; or https://nodejs.org)",
            "Node.js (Debian: apt install nodejs, 또는 https://nodejs.org)";
        TypeScript => "Node.js, then TypeScript (npm install --global typescript)",
            "Node.js와 TypeScript (npm install --global typescript)";
        Shell => "a POSIX shell, and what the script uses", "POSIX 셸과 스크립트가 사용하는 프로그램";
        AsSet(setting: String) => "{}", "{}", printable(setting);
        #[default]
        Unknown => "it", "그 명령을 제공하는 프로그램";
    }
}
