//! What went wrong, and what was not seen, in both languages. The page's words are in `page/words.js`.

boj_files::messages! {
    #[derive(Debug)]
    pub enum Error {
        Syntax(place: String, cause: String) => "{place}: {cause}", "{place}: {cause}";
        NoMain => "the program has no `fn main` outside a macro", "매크로 밖에 `fn main`이 없습니다";
        NoFunction(name: String) => "there is no function named {name:?}", "{name:?} 함수가 없습니다";
        NotAmong(name: String, recursive: Vec<String>) =>
            "there is no function named {name:?}; the recursive ones are {}",
            "{name:?} 함수가 없습니다. 재귀 함수: {}", recursive.join(", ");
        DamagedReport => "the run's report is damaged", "실행 기록이 손상되었습니다";
    }
}

boj_files::messages! {
    /// What could not be traced.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Unseen {
        Closure(place: String) =>
            "{place}: this closure seems to call itself, and closures cannot be traced. Write it as a `fn` to see it.",
            "{place}: 자기 자신을 호출하는 클로저로 보이지만, 클로저는 추적할 수 없습니다. `fn`으로 바꾸면 볼 수 있습니다.";
        Macro(place: String) =>
            "{place}: a function that a macro writes cannot be traced.",
            "{place}: 매크로가 만드는 함수는 추적할 수 없습니다.";
        Async(place: String) =>
            "{place}: an `async fn` cannot be traced.", "{place}: `async fn`은 추적할 수 없습니다.";
        Const(place: String) =>
            "{place}: this `const fn` was not traced, because it may be needed at compile time.",
            "{place}: 이 `const fn`은 컴파일할 때 쓰일 수 있어 추적하지 않았습니다.";
        /// The copy that shows them did not compile.
        Values =>
            "Arguments and results could not be recorded for this program.",
            "이 프로그램에서는 인자와 결과를 기록할 수 없었습니다.";
    }
}
