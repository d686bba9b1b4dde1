//! The sentences of a trace: its totals, how the run ended, and what was not seen.

use std::fs;

use boj_files::{display_path, shell_word, tr};
use boj_pipeline::Plan;
use boj_trace::{Call, Ending, Level, Repeats, Search};

use boj_workspace::Problem;

use super::Version;
use crate::table::grouped;
use crate::terminal::tool;

/// `1 call`, `2,057 calls`.
pub fn calls(number: u64) -> String {
    match number {
        1 => tr!("1 call", "호출 1번"),
        _ => tr!("{} calls", "호출 {}번", grouped(number)),
    }
}

fn results(number: u64) -> String {
    match number {
        1 => tr!("1 result", "결과 1개"),
        _ => tr!("{} results", "결과 {}개", grouped(number)),
    }
}

pub fn totals(search: &Search) -> String {
    let Level { calls: made, dead_ends } = search.total();
    if !search.looks_for_answers {
        return calls(made);
    }
    let dead_ends = match dead_ends {
        1 => tr!("1 dead end", "막다른 호출 1번"),
        _ => tr!("{} dead ends", "막다른 호출 {}번", grouped(dead_ends)),
    };
    [calls(made), dead_ends, results(search.results)].join(", ")
}

pub fn subtree(search: &Search, call: &Call) -> String {
    match search.looks_for_answers {
        true => tr!("{1} in {0}", "{0}에 {1}", calls(call.calls), results(call.results)),
        false => calls(call.calls),
    }
}

fn repeats(search: &Search) -> Option<String> {
    let Repeats { calls: repeated, most: (call, times) } = search.repeats.as_ref()?;
    let [all, repeated, times] = [search.total().calls, *repeated, *times].map(grouped);
    let call = super::calls::signature(search, call, 60);
    Some(match search.distinct().map(grouped) {
        Some(distinct) => tr!(
            "{all} calls, {distinct} different: remember the results.\nThe most repeated is {call}, {times} times.",
            "호출 {all}번 중 서로 다른 것은 {distinct}개뿐입니다. 결과를 기억해 두세요(메모이제이션).\n가장 많이 반복된 호출: {call}, {times}번"
        ),
        None => tr!(
            "{all} calls, and at least {repeated} repeat an earlier one: remember the results.\n{call} was called at least {times} times.",
            "호출 {all}번 중 적어도 {repeated}번은 앞선 호출의 반복입니다. 결과를 기억해 두세요(메모이제이션).\n많이 반복된 호출: {call}, {times}번 이상"
        ),
    })
}

pub fn notes(version: &Version, plan: &Plan) -> Vec<String> {
    let (trace, run) = (&version.traced.trace, &version.traced.run);
    let seconds = version.tracer.bounds.time.as_secs_f32();
    let mut notes = Vec::from_iter(match trace.ending {
        Ending::TimeLimit => Some(tr!(
            "The run was stopped after {seconds} s, so the counts are only what it had reached. Try a smaller input, or --time-limit.",
            "{seconds}초 뒤에 실행을 멈췄으므로, 개수는 그때까지의 것입니다. 더 작은 입력이나 --time-limit을 써 보세요."
        )),
        Ending::TooDeep => Some(tr!(
            "The run was stopped because its stack was nearly full. Does the recursion ever reach its base case?",
            "스택이 거의 가득 차서 실행을 멈췄습니다. 재귀가 종료 조건에 도달하는지 확인하세요."
        )),
        _ => run
            .failure
            .map(|_| tr!("The program failed: {}.", "프로그램이 실패했습니다: {}.", run.message)),
    });
    notes.extend(trace.searches.iter().filter_map(repeats));
    if trace.searches.is_empty() {
        let idle: Vec<&str> = trace.idle.iter().map(|function| &*function.name).collect();
        notes.push(match idle[..] {
            [] => tr!(
                "No recursion was found. Loops, closures and crates from crates.io are not traced.",
                "재귀를 찾지 못했습니다. 반복문, 클로저, crates.io의 크레이트는 추적하지 않습니다."
            ),
            _ => tr!(
                "No recursion ran on this input. These recursive functions were never called: {}.",
                "이 입력에서는 재귀가 실행되지 않았습니다. 호출되지 않은 재귀 함수: {}.",
                idle.join(", ")
            ),
        });
        notes.extend(plan.problem.as_ref().and_then(approach));
    }
    notes.extend(trace.unseen.iter().map(ToString::to_string));
    notes
}

/// The fastest solution often has no recursion, where its plainest approach has.
fn approach(problem: &Problem) -> Option<String> {
    let files = fs::read_dir(problem.folder.join("approaches")).ok()?.flatten().map(|it| it.path());
    let file = files.filter(|file| file.extension().is_some_and(|it| it == "rs")).min()?;
    let [id, file] = [problem.id.to_string(), display_path(&file)].map(shell_word);
    let command = format!("{} trace {id} --source {file}", tool());
    Some(tr!("Try an approach: `{command}`", "다른 접근법을 추적해 보세요: `{command}`"))
}
