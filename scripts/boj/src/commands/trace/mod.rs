mod against;
mod calls;
mod chart;
mod json;
mod words;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use boj_files::{Locale, display_path, printable, tr, write_atomic};
use boj_judge::{Input, Profile};
use boj_pipeline::{CaseSupply, Event, Plan, Request, Submission, Traced, Tracer};
use boj_trace::{Keep, Page, Trace};
use boj_workspace::{ProblemSettings, TimeLimit};

use super::input::{ChosenInput, archive_for, problem_and_input};
use crate::report::{Live, file_excerpt, heading, text_excerpt};
use crate::status::Status;
use crate::terminal::{self, BOLD, YELLOW, printable_lines};
use crate::words::Fault;

/// Run a Rust solution once, and show its recursion
/// ko: Rust 풀이를 한 번 실행하고 재귀 호출을 보여 줍니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj trace 1799 corners
  echo 6 | boj trace 9663 --source mine.rs --html tree.html
  boj trace 9663 n_10 --source pruned.rs --against plain.rs")]
pub struct Args {
    problem: Option<String>,
    /// A case's name or a file [default: what is piped in, or else the first sample]
    /// ko: 케이스 이름이나 파일 [기본값: 파이프로 넣은 입력, 없으면 첫 예제]
    #[arg(value_name = "CASE or FILE")]
    input: Option<PathBuf>,
    /// Trace this single file instead of the crate
    /// ko: 크레이트 대신 이 파일 하나를 추적합니다
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Show only this function
    /// ko: 이 함수만 보여 줍니다
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Trace this version too, and show what differs
    /// ko: 이 버전도 추적해서 다른 점을 보여 줍니다
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Write the tree as a page to explore in a browser
    /// ko: 호출 트리를 브라우저에서 살펴볼 페이지로 저장합니다
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Stop after this long [default: the problem's limit, and at least 5]
    /// ko: 이 시간이 지나면 멈춥니다 [기본값: 문제의 제한, 최소 5]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<TimeLimit>,
    /// Print one JSON object, and nothing else
    /// ko: JSON 객체 하나만 출력합니다
    #[arg(long)]
    json: bool,
}

/// One of the programs that are shown, and its run.
struct Version {
    name: String,
    /// ` (name)`, to put after a label when there are two versions.
    tag: String,
    tracer: Tracer,
    traced: Traced,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = super::options::open(args.json)?;
    let (first, second) = (args.problem.as_deref(), args.input.as_deref());
    let (problem, input) = problem_and_input(&env, first, second, args.source.is_some())?;
    let settings = ProblemSettings { time_limit: args.time_limit, ..ProblemSettings::default() };
    let (source, archive) = (args.source.clone(), archive_for(input));
    let request = Request { problem, source, settings, archive, ..Request::default() };
    let plan = Plan::resolve(&env, &request)?;
    args.check_files()?;
    let piped = ChosenInput::piped(input)?;

    let live = Live::unless(args.json);
    let observer = |event: Event<'_>| live.progress(event);
    let cases = CaseSupply::new(&plan, &observer);
    let input = piped.map_or_else(|| ChosenInput::stored(&cases, input), Ok)?;
    let keep =
        if args.html.is_some() || args.against.is_some() { Keep::Tree } else { Keep::Little };
    let mut versions = Vec::new();
    for file in [args.source.clone()].into_iter().chain(args.against.clone().map(Some)) {
        let name = args.name_of(file.as_deref());
        live.doing(tr!("building {name}", "{name} 빌드 중"));
        let (submission, function) =
            (Submission::new(&plan, file, Profile::Judge), args.function.as_deref());
        let tracer = match Tracer::build(&submission, function, &observer)? {
            Ok(tracer) => tracer,
            Err(errors) => return Ok(live.give_up(&errors)),
        };
        live.doing(tr!("tracing {name}", "{name} 추적 중"));
        let mut traced = tracer.run(Input::Bytes(&input.text), keep)?;
        let missed = traced.trace.missed();
        if args.html.is_some() && !missed.is_empty() {
            let again = tracer.run(Input::Bytes(&input.text), Keep::Again(&missed))?;
            traced = if again.trace.ending.is_complete() { again } else { traced };
        }
        let tag = args.against.as_ref().map_or(String::new(), |_| format!(" ({name})"));
        versions.push(Version { name, tag, tracer, traced });
    }
    let mut divergence = None;
    if let [a, b] = &versions[..] {
        live.doing(tr!("looking for the call that differs", "결과가 다른 호출을 찾는 중"));
        let pair = [a, b].map(|version| (&version.tracer, &version.traced));
        divergence = Tracer::divergence(pair, Input::Bytes(&input.text))?;
    }
    live.stop();

    let mut notes = Vec::new();
    for version in &versions {
        let whose = args.against.as_ref().map_or(String::new(), |_| format!("{}: ", version.name));
        notes.extend(words::notes(version, &plan).iter().map(|note| format!("{whose}{note}")));
    }
    let divergence = divergence.as_ref();
    if let Some(path) = &args.html {
        let names: Vec<&str> = versions.iter().map(|version| &*version.name).collect();
        let traces: Vec<(&str, &Trace)> =
            versions.iter().map(|it| (&*it.name, &it.traced.trace)).collect();
        let title = plan.id.as_ref().map(|id| heading(id, plan.title.as_deref()));
        let page = Page {
            title: title.as_deref().unwrap_or(names[0]),
            subtitle: &tr!("{}, on {}", "{}, 입력 {}", names.join(" · "), input.name),
            versions: &traces,
            divergence,
            notes: &notes,
        };
        write_atomic(path, page.html(Locale::current()))?;
    }
    if args.json {
        live.notes(&notes);
        let report = json::report(&plan, &versions, divergence, args.function.as_deref());
        return terminal::write_json_line(&report).map(|()| Status::Done);
    }
    live.heading(&plan, args.source.as_deref());
    let mut text = runs(&input, &versions);
    text += &match &versions[..] {
        [a, b] => against::text([a, b], divergence),
        _ => chart::searches(&versions[0].traced.trace),
    };
    text.extend(versions.iter().map(calls::stacks));
    text.extend(notes.iter().map(|it| format!("\n{YELLOW}{}{YELLOW:#}\n", printable_lines(it))));
    if let Some(path) = args.html.as_deref().map(display_path) {
        text += &tr!("\nWrote {path}.", "\n{path}에 저장했습니다.");
    }
    live.say(text.trim_end());
    Ok(Status::Done)
}

impl Args {
    /// Nothing is run if it would be in vain.
    fn check_files(&self) -> Result<()> {
        if let Some(path) = &self.against {
            ensure!(path.is_file(), Fault::NotAFile(path.clone()));
        }
        if let Some(path) = self.html.as_ref().filter(|path| path.exists()) {
            let is_page =
                |text: String| text.is_empty() || text.lines().take(9).any(|it| it == Page::MARK);
            ensure!(
                path.is_file() && fs::read_to_string(path).is_ok_and(is_page),
                Fault::NotAPage(path.clone())
            );
        }
        Ok(())
    }

    /// The file's name alone, if that tells the two versions apart.
    fn name_of(&self, file: Option<&Path>) -> String {
        let names = [&self.source, &self.against]
            .map(|it| it.as_deref().unwrap_or("main.rs".as_ref()).file_name());
        match file {
            None => "src/main.rs".to_owned(),
            Some(path) if names[0] == names[1] => display_path(path),
            Some(path) => printable(&path.file_name().unwrap_or_default().to_string_lossy()),
        }
    }
}

/// The input, and what each version wrote. A short text stands on the line of its label.
fn runs(input: &ChosenInput, versions: &[Version]) -> String {
    let part = |label: String, excerpt: String| match excerpt.lines().count() {
        1 => format!("{BOLD}{label}{BOLD:#}: {}\n", excerpt.trim()),
        2..=4 => format!("{BOLD}{label}{BOLD:#}:\n{excerpt}"),
        _ => format!(
            "{BOLD}{label}{BOLD:#}:\n{}    …\n",
            excerpt.split_inclusive('\n').take(3).collect::<String>()
        ),
    };
    let start =
        |bytes: &[u8]| text_excerpt(&String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]));
    let mut text = part(tr!("input ({})", "입력 ({})", input.name), start(&input.text));
    if let Some(path) = &input.expected {
        text += &part(tr!("expected", "정답"), file_excerpt(path));
    }
    for Version { tag, traced: Traced { run, .. }, .. } in versions {
        text += &part(tr!("output{tag}", "출력{tag}"), start(&run.stdout));
        if run.failure.is_some() && !run.stderr.is_empty() {
            let lines = run.stderr.trim().lines().filter(|line| !line.contains("RUST_BACKTRACE"));
            let excerpt = text_excerpt(&lines.collect::<Vec<&str>>().join("\n"));
            text += &format!("{BOLD}stderr{tag}{BOLD:#}:\n{excerpt}");
        }
    }
    text
}
