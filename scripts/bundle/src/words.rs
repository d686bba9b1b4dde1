//! All that this crate says, in English and in Korean.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use boj_files::{cannot_read, messages};
use serde::{Deserialize, Serialize};

/// A line of a source file, as the start of a message. Code that the bundler made has none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct At(pub(crate) Option<(PathBuf, u32)>);

impl fmt::Display for At {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(file, line)| write!(formatter, "{}:{line}: ", file.display()))
    }
}

messages! {
    #[derive(Debug)]
    pub enum Error {
        /// The user's code is at fault in a way that rustc could not be left to report.
        Syntax(file: PathBuf, line: u32, flaw: Flaw) => "{}: line {line}: {flaw}", "{}: {line}번째 줄: {flaw}", file.display();
        Other(error: anyhow::Error) => "{error:#}", "{error:#}";
    }
}

messages! {
    #[derive(Debug)]
    pub enum Flaw {
        NoModuleFile(name: String, file: PathBuf) => "file not found for module `{name}`: create {}",
            "`{name}` 모듈의 파일이 없습니다. {} 파일을 만드세요", file.display();
        TwoModuleFiles(name: String) => "module `{name}` is in both {name}.rs and {name}/mod.rs",
            "`{name}` 모듈이 {name}.rs와 {name}/mod.rs 양쪽에 있습니다";
        ModuleInItself(name: String) => "module `{name}` contains itself", "`{name}` 모듈이 자기 자신을 포함합니다";
        NoIncludedFile(file: PathBuf) => "{}", "{}", cannot_read(file);
        IncludesItself(file: PathBuf) => "{} includes itself", "{} 파일이 자기 자신을 포함합니다", file.display();
    }
}

messages! {
    #[derive(Debug)]
    pub(crate) enum Fault {
        NoPackage(manifest: PathBuf) => "{} has no [package]", "{}에 [package]가 없습니다", manifest.display();
        BadDependencies => "[dependencies] is not a table", "[dependencies]가 테이블이 아닙니다";
        NotInherited(manifest: PathBuf, name: String) => "{}: `{name}` is not in the workspace's [workspace.dependencies]",
            "{}: 워크스페이스의 [workspace.dependencies]에 `{name}` 항목이 없습니다", manifest.display();
        NoCargo => "cannot run cargo, which finds the solution's dependencies",
            "풀이의 의존성을 찾는 데 필요한 cargo를 실행할 수 없습니다";
        Unresolved(manifest: PathBuf, said: String) => "cannot resolve the dependencies in {}:\n{}",
            "{}의 의존성을 해석할 수 없습니다:\n{}", manifest.display(), said.trim_end();
        BadMetadata => "cannot read what `cargo metadata` printed", "`cargo metadata`의 출력을 읽을 수 없습니다";
        TreeFailed(said: String) => "`cargo tree` failed:\n{}", "`cargo tree` 실행에 실패했습니다:\n{}", said.trim_end();
        BadTreeLine(line: String) => "cannot read this line of `cargo tree`: {line}",
            "`cargo tree`의 출력에서 이 줄을 읽을 수 없습니다: {line}";

        /// A file of the user's, and its text. rustc explains the fault best.
        Unbalanced(file: PathBuf, _text: String) => "{} has unbalanced delimiters", "{}의 괄호 짝이 맞지 않습니다", file.display();
        NotRust(at: At) => "{at}this is not valid Rust", "{at}올바른 Rust 코드가 아닙니다";
        InPublishedCode(at: At, flaw: Flaw) => "{at}{flaw}", "{at}{flaw}";
        OwnBuildScript(name: String, script: PathBuf) =>
            "cannot bundle {name}: its own build script ({}) is not carried over; \
             move the script and the code that needs it to a library crate",
            "{name} 크레이트를 한 파일로 묶을 수 없습니다. 풀이 자체의 빌드 스크립트({})는 옮길 \
             수 없으니, 스크립트와 그것을 쓰는 코드를 라이브러리 크레이트로 옮기세요", script.display();
        OpenCondition(at: At) =>
            "{at}a macro puts this condition together in a way that a single file cannot follow; \
             write the condition out where the macro is called",
            "{at}매크로가 조립하는 이 조건은 파일 하나로 옮길 수 없습니다. 매크로를 호출하는 곳에 조건을 직접 적어 주세요";
        EarlierDrop(at: At) =>
            "{at}edition 2024 would drop a temporary in this last expression of a block earlier, and \
             that order cannot be kept; bind the result with `let` first, or choose edition 2021",
            "{at}2024 에디션에서는 블록의 마지막 식에 있는 임시 값이 더 일찍 해제되는데, 원래 순서를 \
             유지할 수 없습니다. 결과를 먼저 `let`으로 묶거나 2021 에디션을 선택하세요";

        Refused(name: String, version: String, user: String, reason: Arc<anyhow::Error>) =>
            "cannot bundle {name} {version}, which {user} uses: {reason:#}",
            "{name} {version} 크레이트({user}에서 사용)를 한 파일로 묶을 수 없습니다. {reason:#}";
        ProcMacro => "it is a procedural macro, which cannot run at the judge",
            "절차적 매크로는 채점 서버에서 실행할 수 없습니다";
        NativeTool(tool: String) => "its build script builds or links C code (with `{tool}`)",
            "빌드 스크립트가 C 코드를 빌드하거나 링크합니다(`{tool}` 사용)";
        NativeLibrary(name: String) => "its build script links the native library `{name}`",
            "빌드 스크립트가 네이티브 라이브러리(`{name}`)를 링크합니다";
        ScriptFailed(said: String) => "its build script did not run:\n{}",
            "빌드 스크립트를 실행하지 못했습니다:\n{}", said.trim_end();
    }
}

messages! {
    /// Where the file may not behave as the cargo build does.
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    pub enum Warning {
        LocalPath(at: At, variable: String) => "{at}{variable} is a path on this machine; the bundle has \".\" for it",
            "{at}{variable} 값은 이 컴퓨터의 경로이므로 제출 파일에는 \".\"으로 들어갑니다";
        OpenInclude(at: At) => "{at}a macro chooses the file to include, so it is not in the bundle",
            "{at}포함할 파일을 매크로가 정하므로 그 파일은 제출 파일에 들어가지 않습니다";
        OpenFeature(at: At) => "{at}a macro chooses the feature to test, so it may count as off in the bundle",
            "{at}검사할 feature를 매크로가 정하므로 제출 파일에서는 꺼진 것으로 처리될 수 있습니다";
        OtherTarget(package: String, triple: String) =>
            "the build script of {package} looks at the target, and ran for this machine, not for {triple}",
            "{package}의 빌드 스크립트는 대상 플랫폼을 확인하는데, {triple} 대신 이 컴퓨터를 기준으로 실행되었습니다";
        /// For a caller that asks again in the other layout.
        Minified(bytes: usize, limit_kb: u32) =>
            "the libraries were minified, because the file was {:.1} KB and the source limit is {limit_kb} KB",
            "파일이 {:.1} KB로 소스 길이 제한 {limit_kb} KB를 넘어서 라이브러리를 압축했습니다", *bytes as f64 / 1024.0;
        LetChain(at: At) => "{at}`let` can be chained with `&&` only in edition 2024",
            "{at}`let`은 2024 에디션에서만 `&&`로 이을 수 있습니다";
        NewExpression(at: At) => "{at}a macro's `expr` matches `_` and `const {{ .. }}` only in edition 2024",
            "{at}매크로의 `expr`은 2024 에디션에서만 `_`나 `const {{ .. }}`와 일치합니다";
    }
}
