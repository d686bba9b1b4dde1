//! Each program is built with cargo and as a bundle, and must print the same both ways.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use boj_bundle::{Edition, Layout, Pruning};

use crate::programs::{Form, MINIFIED, READABLE, SCRATCH, bundled, folder};
use crate::sandbox::said;

const MINIFIED_2024: Form = (Edition::E2024, Layout::Minified, Pruning::Items);
const COARSE: Form = (Edition::E2021, Layout::Minified, Pruning::Coarse);
const UNPRUNED: Form = (Edition::E2021, Layout::Readable, Pruning::None);

fn built_by_cargo(name: &str) -> PathBuf {
    let target = Path::new(SCRATCH).join("target");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "--target-dir"]).arg(&target).current_dir(folder(name));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", said(&output));
    target.join("debug").join(format!("{name}{EXE_SUFFIX}"))
}

/// Compiles a bundle, which must give no warning at either step.
pub fn compiled(name: &str, form: Form, rustc: &OsStr, flag: &str) -> PathBuf {
    let bundle = bundled(name, form);
    assert_eq!(bundle.warnings, [], "{name} {form:?}");
    let (edition, layout, pruning) = form;
    let place = Path::new(SCRATCH).join(format!("{name}-{edition}-{layout:?}-{pruning:?}{flag}"));
    fs::create_dir_all(&place).unwrap();
    fs::write(place.join("Main.rs"), bundle.text).unwrap();
    let arguments = ["--edition", &edition.to_string(), flag, "Main.rs"];
    let output = Command::new(rustc).args(arguments).current_dir(&place).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}:\n{}",
        place.display(),
        said(&output)
    );
    place.join(format!("Main{EXE_SUFFIX}"))
}

fn printed(program: &Path, name: &str) -> String {
    let input = File::open(folder(name).join("input.txt")).map_or(Stdio::null(), Stdio::from);
    let output = Command::new(program).stdin(input).output().unwrap();
    assert!(
        output.status.success() && !output.stdout.is_empty(),
        "{}: {}",
        program.display(),
        said(&output)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn compare(name: &str, forms: &[Form]) {
    let expected = printed(&built_by_cargo(name), name);
    for &form in forms {
        let actual = printed(&compiled(name, form, "rustc".as_ref(), "-Copt-level=0"), name);
        for (line, (actual, expected)) in actual.lines().zip(expected.lines()).enumerate() {
            assert_eq!(actual, expected, "{name} {form:?}, line {}", line + 1);
        }
        assert_eq!(actual, expected, "{name} {form:?}");
    }
}

macro_rules! programs {
    ($($name:ident: $forms:expr,)*) => {$(
        #[test]
        #[ignore = "slow: builds the program several times"]
        fn $name() {
            compare(stringify!($name), &$forms);
        }
    )*};
}

programs! {
    capped_lints: [READABLE],
    every_method: [READABLE, MINIFIED_2024],
    forms: [READABLE, MINIFIED_2024],
    listed: [READABLE, MINIFIED_2024],
    local_crates: [READABLE, MINIFIED_2024, COARSE, UNPRUNED],
    newest: [READABLE],
    popular: [READABLE],
    six_methods: [READABLE, COARSE, UNPRUNED],
    six_methods_and_markers: [MINIFIED],
}

#[test]
#[ignore = "slow: reads itertools' source"]
fn every_method_is_every_method() {
    let unpruned = bundled("six_methods", UNPRUNED).text;
    let (_, members) = unpruned.split_once("pub trait Itertools").unwrap();
    let members = members.lines().take_while(|line| *line != "}");
    let names: Vec<&str> =
        members.filter_map(|line| line.strip_prefix("\tfn ")?.split(['<', '(']).next()).collect();
    assert!(names.len() > 100);
    let program = fs::read_to_string(folder("every_method").join("src/main.rs")).unwrap();
    for name in names {
        assert!(
            program.contains(&format!(".{name}(")) || program.contains(&format!(".{name}::<")),
            "{name}"
        );
    }
}

#[test]
#[ignore = "slow: builds with optimisation, where proconio may read ahead"]
fn an_interactive_solution_answers_before_the_input_ends() {
    let program = compiled("interactive", READABLE, "rustc".as_ref(), "-O");
    let mut child =
        Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(answers).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (question, answer) in [("2\n5\n", "10"), ("-7\n", "-14")] {
        questions.write_all(question.as_bytes()).unwrap();
        assert_eq!(receiver.recv_timeout(Duration::from_secs(120)).as_deref(), Ok(answer));
    }
    assert!(child.wait().unwrap().success());
}
