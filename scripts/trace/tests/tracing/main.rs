//! Traces the programs in `tests/programs`. Each is built once, as that takes most of the time.

mod program;
mod repeats;

use std::time::Duration;

use boj_files::Locale;
use boj_trace::{
    Argument, Call, Detail, Divergence, Ending, Keep, Options, Page, Trace, Unseen, divergence,
    instrument,
};
use program::Program;

fn by_depth(trace: &Trace, path: &str) -> Vec<u64> {
    let mut functions = trace.searches.iter().flat_map(|search| &search.functions);
    let levels = functions.find(|function| function.path == path).map_or(&[][..], |it| &it.levels);
    levels.iter().map(|level| level.calls).collect()
}

fn choices(path: &[Call]) -> Vec<&str> {
    path.iter().filter_map(|call| Some(&*call.choices.last()?.1)).collect()
}

fn text(text: &str) -> Argument {
    Argument::Text(text.to_owned())
}

#[test]
fn every_form_of_recursion_is_counted_and_the_output_is_unchanged() {
    let source = include_str!("../programs/forms.rs");
    let line = |part: &str| source.lines().position(|line| line.contains(part)).unwrap() + 1;
    let (trace, output) = Program::build(source, "2024").run("", Keep::Tree, Duration::MAX);
    let expected = r#"92 false 3 5 true None ["b", "a"] 2 6 끝!!7777 6"#;
    assert_eq!(output, format!("{expected} {}\n", line("line!()")));

    for (path, calls) in [
        ("queens", &[1, 8, 42, 140, 344, 568, 550, 312, 92][..]),
        ("is_even", &[1, 0, 1]),
        ("is_odd", &[0, 1, 0, 1]),
        ("main::nested", &[1, 2, 4, 2]),
        ("shapes::Node::full", &[1, 2, 2]),
        ("shapes::Node::size", &[1, 2, 2]),
        ("shapes::Tree::size", &[]),
        ("shapes::Node::leftmost", &[1, 1, 1]),
        ("shapes::Node::consume", &[1, 1, 1]),
        ("shapes::Node::is_empty", &[]),
        ("generic", &[1, 2]),
        ("Countdown::countdown", &[1, 1, 1]),
        ("gcd", &[1, 1, 1, 1]),
        ("through_macro", &[1, 1, 1]),
        ("odd_arguments", &[1, 2, 4]),
        ("in_threads", &[3, 3, 2, 1]),
    ] {
        assert_eq!(by_depth(&trace, path), calls, "{path}");
    }
    assert_eq!(trace.idle.iter().map(|it| &*it.name).collect::<Vec<&str>>(), ["never_called"]);
    assert_eq!(trace.unseen, [Unseen::Closure(format!("line {}", line("let closure")))]);
    assert!(trace.searches.iter().all(|search| search.is_whole()));

    let queens = &trace.searches[0];
    let dead_ends: Vec<u64> = queens.levels(1).iter().map(|level| level.dead_ends).collect();
    assert_eq!((queens.results, &dead_ends[..]), (92, &[0, 0, 0, 0, 18, 150, 256, 220, 0][..]));
    let second = &queens.roots[0].children[1];
    assert_eq!(second.arguments, [text("1"), text("[1]"), text("4")]);
    assert_eq!((second.results, &second.choices[..]), (8, &[("column".into(), "1".into())][..]));

    let root = |name: &str| &trace.searches.iter().find(|it| it.name() == name).unwrap().roots[0];
    assert_eq!(root("through_macro").value.as_deref(), Some("\"끝!!\""));
    assert_eq!(root("odd_arguments").arguments[..2], [text("2"), text("2")]);
    assert_eq!(root("odd_arguments").arguments[3], Argument::Opaque);
    assert_eq!(root("odd_arguments").results, 4);
    assert_eq!(root("in_threads").arguments[1], text("([1, 0], true)"));
}

#[test]
fn no_name_macro_or_attribute_of_the_program_reaches_the_runtime() {
    let program = Program::build(include_str!("../programs/names.rs"), "2021");
    for exit in ["imported", "alias", "macro", "foreign"] {
        let (trace, output) = program.run(exit, Keep::Tree, Duration::MAX);
        assert_eq!((trace.ending, &*output), (Ending::Exited, "14\n"), "{exit}");
        assert_eq!(by_depth(&trace, "fib"), [2, 4, 8, 12, 4], "{exit}");
        assert_eq!(trace.searches[0].roots[1].arguments, [text("5"), text("0")]);
    }
}

#[test]
fn a_run_is_reported_however_it_ends() {
    let program = Program::build(include_str!("../programs/endings.rs"), "2018");
    let soon = Duration::from_secs(1);
    for (input, time_limit, ending) in [
        ("exit", Duration::MAX, Ending::Exited),
        ("panic", Duration::MAX, Ending::Panicked),
        ("stuck", soon, Ending::TimeLimit),
    ] {
        let trace = program.run(input, Keep::Little, time_limit).0;
        assert_eq!((trace.ending, by_depth(&trace, "search")), (ending, vec![1; 4]));
        assert_eq!(choices(&trace.searches[0].stack), ["5"; 3], "{input}");
        assert_eq!(trace.searches[0].stack[3].arguments[0], text("3"));
        assert_eq!(trace.searches[0].total().dead_ends, 0);
    }

    let trace = program.run("endless", Keep::Tree, soon).0;
    assert!(!trace.ending.is_complete());
    let search = &trace.searches[0];
    assert_eq!((search.depth(), search.roots[0].calls), (61, search.total().calls));

    let trace = program.trace("bottomless", Keep::Tree);
    assert_eq!(trace.ending, Ending::TooDeep);
    assert!(trace.searches[0].depth() > 500_000);

    let trace = program.trace("large", Keep::Tree);
    assert_eq!(by_depth(&trace, "search"), (0..=21).map(|depth| 1 << depth).collect::<Vec<u64>>());
    let halves = trace.searches[0].roots[0].children.iter().map(|call| call.calls);
    assert_eq!(halves.collect::<Vec<u64>>(), [(1 << 21) - 1; 2]);
    assert!(!trace.searches[0].is_whole());

    // Long arguments that never repeat are the worst case for a page.
    let mut trace = trace;
    lengthen(&mut trace.searches[0].roots);
    let page = Page { versions: &[("", &trace); 2], ..Page::default() };
    assert!((500_000..5_000_000).contains(&page.html(Locale::English).len()));
}

fn lengthen(calls: &mut [Call]) {
    for call in calls {
        call.arguments = vec![text(&format!("{:<<300}", call.number)); 2];
        lengthen(&mut call.children);
    }
}

#[test]
fn the_call_that_lost_a_solution_is_found() {
    let program = Program::build(include_str!("../programs/rules.rs"), "2021");
    let find = |search: &str, other: &str| -> Option<Divergence> {
        let inputs = [format!("{search} {other}"), search.to_owned()];
        let traces = inputs.each_ref().map(|input| program.trace(input, Keep::Tree));
        let rerun = |side: usize, focus| Ok(program.trace(&inputs[side], Keep::Within(focus)));
        divergence(traces.each_ref(), rerun).unwrap()
    };
    assert!(find("8", "right").is_none());

    // The second tree is too large to be kept whole.
    for n in [8, 13] {
        let found = find(&n.to_string(), "wrong").unwrap();
        let values = found.paths.each_ref().map(|path| path[path.len() - 1].value.as_deref());
        assert_eq!((found.paths[0].len(), values), (n, [Some("0"), Some("1")]));
        assert_eq!((found.is_smallest, choices(&found.only[1])), (true, vec!["1"]));
    }

    let found = find("global", "wrong").unwrap();
    assert_eq!(
        (choices(&found.paths[0]), choices(&found.only[1])),
        (vec!["1", "3", "5"], vec!["0"])
    );

    let found = find("optimising", "wrong").unwrap();
    assert_eq!(choices(&found.paths[0]), ["5", "7"]);
    assert_eq!(found.paths[1][2].improved, [("best".to_owned(), "20".to_owned())]);
}

#[test]
fn what_cannot_be_traced_is_an_error_with_its_cause() {
    let error = |source: &str, function: Option<&str>| {
        let origin = |line| Some(format!("a.rs:{line}"));
        let options = Options { detail: Detail::Full, function, origin: &origin };
        instrument(source, options).err().unwrap().to_string()
    };
    assert!(error("fn main() {\n let = 1; }", None).starts_with("a.rs:2: "));
    assert!(error("fn f() {}", None).contains("no `fn main`"));
    assert!(error("fn f() { f() } fn main() {}", Some("g")).ends_with("the recursive ones are f"));
}
