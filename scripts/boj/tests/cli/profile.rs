//! `boj profile`, and the verdicts that explain themselves. What is measured is tested in `boj-trace`.

use serde_json::json;

use crate::sandbox::{BOJ, MAIN, Ran, Sandbox};

/// Its first number chooses between time, heap, stack and output, and the second says how much.
const SPENDER: &str = r#"use std::hint::black_box;

fn dive(n: u64) -> u64 {
    let local = black_box([n; 64]);
    if n == 0 { 0 } else { dive(n - 1) + black_box(&local)[0] }
}

fn main() {
    let (way, n): (u64, u64) = shared::Input::stdin().read();
    let mut cards = vec![0; 100_000];
    for _ in 0..n * u64::from(way == 7) {
        let 맨위 = cards.remove(0); // 아주 긴 주석입니다. 아주 긴 주석입니다. 아주 긴 주석입니다.
        cards.push(black_box(맨위));
    }
    match way {
        8 => drop(black_box(vec![1u8; (n as usize) << 20])),
        9 => _ = dive(n),
        10 => (0..n).for_each(|_| println!()),
        11 => print!("{}", "\n".repeat(n as usize)),
        _ => {}
    }
    println!("{}", way + n);
}
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(MAIN, SPENDER);
    sandbox.replace("boj_1000/Cargo.toml", "time-limit = 2", "time-limit = 0.5");
    sandbox.replace("boj_1000/Cargo.toml", "memory-limit = 128", "memory-limit = 32");
    sandbox
}

fn case(sandbox: &Sandbox, name: &str, way: u64, n: u64) {
    sandbox.write(&format!("tests/boj_1000/{name}.in"), format!("{way} {n}\n"));
    sandbox.write(&format!("tests/boj_1000/{name}.out"), format!("{}\n", way + n));
}

#[test]
fn the_slowest_case_is_profiled_and_a_time_out_names_its_line() {
    let sandbox = sandbox();
    case(&sandbox, "slow", 7, 1 << 40);
    let ran = sandbox.boj(&["profile", "1000", "--time-limit", "0.5", "--json"]);
    let report = ran.exits(0).json().remove(0);
    let (first, rounds) = (&report["lines"][0], &report["loops"][0]);
    assert_eq!(
        json!([report["problem"], report["input"], report["complete"]]),
        json!(["1000", "slow", false])
    );
    assert_eq!(
        json!([first["file"], first["line"], rounds["line"]]),
        json!(["src/main.rs", 12, 11])
    );
    assert!(first["share"].as_f64() > Some(0.8) && rounds["count"].as_u64() > Some(0), "{report}");

    for locale in ["C", "ko_KR.UTF-8"] {
        let mut command = sandbox.command(BOJ, &["judge", "1000", "--case", "slow"]);
        let ran = Ran::from(command.env("LC_ALL", locale)).exits(1);
        let ran =
            ran.says("boj_1000/src/main.rs:12: ").says("12 │     let 맨위 = cards.remove(0);");
        let rows = ran.stdout.lines().filter(|line: &&str| line.contains('│'));
        assert_eq!(rows.map(console::measure_text_width).max(), Some(80));
    }
    assert_eq!(sandbox.read(MAIN), SPENDER);
}

#[test]
fn memory_past_the_limit_is_measured_on_the_heap_and_on_the_stack() {
    let sandbox = sandbox();
    case(&sandbox, "heap", 8, 150);
    let ran = sandbox.boj(&["judge", "1000", "--case", "heap"]).exits(1);
    ran.says("boj_1000/src/main.rs:16: 150 MB on the heap").says("the limit is 48 MB");

    let ran = sandbox.boj_with_input(&["profile", "1000", "--json"], "9 150000");
    let report = ran.exits(0).json().remove(0);
    let (memory, first) = (&report["memory"], &report["memory"]["lines"][0]);
    assert_eq!(
        json!([report["complete"], first["line"], first["function"]]),
        json!([true, 3, "dive"])
    );
    let [peak, stack] = ["peak_kb", "stack_kb"].map(|name: &str| memory[name].as_u64().unwrap());
    assert!(stack >= 150_000 / 2 && (stack..stack + 30_000).contains(&peak), "{report}");
}

#[test]
fn a_file_needs_no_workspace_and_what_cannot_be_profiled_is_explained() {
    let sandbox = Sandbox::empty();
    let profile = |file: &str| sandbox.boj_with_input(&["profile", "--source", file], "1");
    sandbox.write("a.rs", "\u{feff}mod part;\r\nfn main() {\r\n\tpart::fill();\r\n}\r\n");
    let fill = "pub fn fill() {\n\tlet all = std::hint::black_box(vec![1u8; 20 << 20]);\n\tassert!(all[0] == 2);\n}\n";
    sandbox.write("part.rs", fill);
    profile("a.rs")
        .exits(0)
        .says("part.rs:2: 20 MB on the heap")
        .says("the run failed")
        .says("part.rs:3");
    sandbox.boj(&["profile", "--source", "a.rs"]).exits(2).says("there is no input");
    sandbox.write("archive/testcase/boj/2001/metadata.yaml", "timeLimitMs: 1000\n");
    sandbox.write("archive/testcase/boj/2001/sample_1.in", "1\n");
    sandbox.write("archive/testcase/boj/2001/sample_1.out", "1\n");
    sandbox
        .boj(&["profile", "2001", "--source", "a.rs", "--archive", "archive"])
        .exits(0)
        .says("input: archive/sample_1");
    sandbox.write("b.rs", "fn main() { missing() }");
    profile("b.rs").exits(1).says("missing");
    sandbox.write("a.py", "print(1)");
    profile("a.py").exits(2).says("only Rust");
}

#[test]
#[cfg_attr(wine, ignore = "needs CPU time, which reads 0 under Wine")]
fn growth_is_measured_on_the_slowest_shape_that_the_validator_gives() {
    let sandbox = Sandbox::new();
    sandbox.boj(&["profile", "1000", "--growth"]).exits(2).says("--init validator");
    let rules = r#"let n: usize = input.int("N", 1..=4096); input.end_line();
        input.ints("A", n, 1..=1_000_000); input.end_line();"#;
    let validator = format!("fn main() {{ kit::validate(|input| {{ {rules} }}); }}");
    sandbox.write("boj_1000/judge/validator.rs", validator);
    // It is quick on every input, except that it never ends on long ones that fall.
    let program = "fn main() {
        let mut input = shared::Input::stdin();
        let list: Vec<u32> = (0..input.read::<usize>()).map(|_| input.read()).collect();
        while list.len() > 1024 && list[0] > list[1024] && list.is_sorted_by(|a, b| a >= b) {}
    }";
    sandbox.write(MAIN, program);
    let arguments = ["profile", "1000", "--growth", "--time-limit", "0.3", "--json"];
    let report = sandbox.boj(&arguments).exits(0).json().remove(0);
    let (growth, points) = (&report["growth"], report["growth"]["points"].as_array().unwrap());
    assert_eq!(json!([report["shape"], growth["exponent"]]), json!(["falling", null]), "{report}");
    assert_eq!(points.last().unwrap()["scale"], 0.25, "{report}");
    assert!((0.25..=0.5).contains(&growth["stopped"]["scale"].as_f64().unwrap()), "{report}");
}
