//! Real programs on a toy problem: `N`, then N integers; print their sum.

mod checking;
mod hunting;
mod storing;

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use boj_cases::sources::Generator;
use boj_cases::{Author, Helper, Notes, Oracle};
use boj_judge::{Answers, Builder, Limits, Profile, Program, RustSettings, Source};

const LIMITS: Limits = Limits { time: Duration::from_secs(2), memory_mb: 256, stack_mb: None };

const GENERATOR: &str = r#"
    use kit::{line, Generator, Random};
    fn input(random: &mut Random, n: usize) -> String {
        line([n]) + &line(random.ints(n, -1000..=1000))
    }
    fn main() {
        Generator::new()
            .stress("any", 2, |random| { let n = random.length(1..=30); input(random, n) })
            .shape("largest", 1, |random| input(random, 200))
            .shape("smallest", 3, |_| "1\n0".to_string())
            .run();
    }"#;

const VALIDATOR: &str = r#"
    fn main() {
        kit::validate(|input| {
            let n = input.int("N", 1..=200);
            input.end_line();
            input.ints("A", n, -1000..=1000);
        });
    }"#;

/// Ignores its size, and prints CRLF, and a space in place of the last newline.
const PLAIN_GENERATOR: &str = r#"
    fn main() {
        let seed: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
        let items: Vec<String> = (1..=6).map(|i| (seed * i * i % 900 + 100).to_string()).collect();
        print!("6\r\n{} ", items.join(" "));
    }"#;

/// Builds are cached between test runs. The kit is appended as the tool appends it.
fn build(name: &str, text: &str, edition: &str) -> Program {
    static BUILDER: LazyLock<Builder> = LazyLock::new(|| {
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stress-programs");
        Builder::new(&cache, &Default::default(), RustSettings::default()).unwrap()
    });
    let kit = if text.contains("kit::") { kit::module_text() } else { String::new() };
    let (name, text, edition) = (name.to_owned(), text.to_owned() + &kit, edition.parse().unwrap());
    let program = BUILDER.build(&Source::Rust { name, text, edition }, Profile::Judge).unwrap();
    assert_eq!(program.warnings(), "");
    program
}

/// A program that prints `answer`, an expression over the items `a`.
fn solution(name: &str, answer: &str) -> Program {
    let text = format!(
        r#"fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let a: Vec<i64> = text.split_whitespace().skip(1).map(|w| w.parse().unwrap()).collect();
            println!("{{}}", {answer});
        }}"#
    );
    build(name, &text, "2021")
}

fn right() -> Program {
    solution("right", "a.iter().sum::<i64>()")
}

fn crashes_on_three_items() -> Program {
    solution("crashes", "{ assert!(a.len() < 3); a.iter().sum::<i64>() }")
}

fn helper(name: &str, program: Program) -> Helper {
    Helper::new(name.to_owned(), Author::User, LIMITS.time, || Ok(program))
}

fn validator() -> Helper {
    helper("validator.rs", build("validator", VALIDATOR, "2021"))
}

/// A problem's own programs.
struct Helpers {
    generator: Helper,
    references: Vec<Helper>,
    validator: Option<Helper>,
}

impl Helpers {
    fn source(&self) -> Generator {
        Generator::new(self.generator.clone(), self.validator.clone())
    }

    fn oracle(&self) -> Oracle {
        let (references, validator) = (self.references.clone(), self.validator.clone());
        Oracle {
            references,
            validator,
            answers: Answers::Required,
            limits: LIMITS,
            notes: Notes::default(),
        }
    }
}

fn kit_helpers() -> Helpers {
    let generator = helper("generator.rs", build("generator", GENERATOR, "2024"));
    Helpers { generator, references: vec![helper("reference.rs", right())], validator: None }
}

fn plain_helpers() -> Helpers {
    let generator = helper("plain.rs", build("plain", PLAIN_GENERATOR, "2021"));
    Helpers { generator, ..kit_helpers() }
}
