//! What tracing costs, on the plain three-mask recursion for queens: nearly nothing but calls.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use boj_bench::{Contender, Table, Target, build_like_the_judge, race};
use boj_files::Locale;
use boj_trace::{Bounds, Detail, Keep, Options, Page, STACK_MB, VARIABLE, instrument};

/// It tells its own peak memory, where Linux can.
const QUEENS: &str = r#"
fn count(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let mut free = all & !(columns | left | right);
    let mut total = 0;
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        total += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    total
}

fn main() {
    let n: u32 = std::env::args().nth(1).unwrap().parse().unwrap();
    println!("{}", count((1 << n) - 1, 0, 0, 0));
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!("{}", status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("?").trim());
}
"#;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let origin = |line| Some(format!("line {line}"));
    let copy =
        instrument(QUEENS, Options { detail: Detail::Full, function: None, origin: &origin })
            .unwrap();
    let [plain, traced] = [("plain.rs", QUEENS), ("traced.rs", &copy.text)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        build_like_the_judge(&folder.path().join(name), folder.path())
    });
    let report = &folder.path().join("report");
    let bounds = Bounds { time: Duration::MAX, memory_mb: 0, stack_mb: STACK_MB };
    let command = |program: &Path, n: u32, keep: Keep| {
        let mut command = Command::new(program);
        command.arg(n.to_string()).env(VARIABLE, bounds.request(keep, report));
        command
    };

    let check = |output: &[u8]| assert!(output.starts_with(b"365596"));
    let timings = race(
        7,
        vec![
            Contender::process("untraced", || command(&plain, 14, Keep::Little), check),
            Contender::process("counting", || command(&traced, 14, Keep::Little), check),
            Contender::process("keeping", || command(&traced, 14, Keep::Tree), check),
        ],
    );
    let table = Table::new("Tracing 14 queens");
    table.row("counting", &timings[1], &timings[0], Target::AtMostTime(3.0));
    table.row("keeping the tree too", &timings[2], &timings[0], Target::None);

    println!(
        "\n| N | calls | memory, counting | memory, with the tree | page |\n|--:|--:|--:|--:|--:|"
    );
    for n in [10, 12, 14, 16] {
        let [counting, keeping] = [Keep::Little, Keep::Tree].map(|keep| {
            let output = command(&traced, n, keep).output().unwrap().stdout;
            String::from_utf8(output).unwrap().lines().nth(1).unwrap().to_owned()
        });
        let trace = copy.outline.read(&fs::read_to_string(report).unwrap()).unwrap();
        let page = Page { versions: &[("", &trace)], ..Page::default() }.html(Locale::English);
        let (calls, kilobytes) = (trace.searches[0].total().calls, page.len() / 1024);
        println!("| {n} | {calls} | {counting} | {keeping} | {kilobytes} kB |");
    }
}
