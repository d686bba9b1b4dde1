use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstream::eprintln;
use anyhow::{Result, ensure};
use boj_files::{decode_text, display_path, localized, tr};
use boj_judge::Check;
use boj_pipeline::fixture;
use boj_pipeline::{ArchiveChoice, Environment, Event, Plan, Request};
use boj_workspace::ProblemId;
use boj_workspace::create::{FixtureName, Sample, add_fixture, plain_spaces};

use crate::status::Status;
use crate::terminal::{BOLD, note, read_limited, tell, tool};
use crate::words::Fault;

const MAX_BYTES: u64 = 256 << 20;
/// A terminal drops whatever a pasted line holds past this.
const TERMINAL_LINE_BYTES: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };
const END_OF_PASTE: &str = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };

/// Add a fixture from files, a pipe or a paste
/// ko: 파일, 파이프, 붙여넣기로 케이스를 추가합니다
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boj case 1182                                       paste the input, then the expected output
ko: 입력과 정답을 차례로 붙여 넣습니다
  boj case 1182 --input a.txt --expected b.txt --name all_zero
  echo 4 | boj case 9663                              the reference gives the expected output
ko: 정답 코드가 정답을 구합니다
  python3 big.py | boj case 1182 --unchecked          time a large input whose answer is not known
ko: 정답을 모르는 큰 입력으로 시간을 잽니다")]
pub struct Args {
    problem: Option<ProblemId>,
    /// The input [default: stdin]
    /// ko: 입력 [기본값: 표준 입력]
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The expected output, or - for stdin [default: a paste, or the reference's output]
    /// ko: 정답. -는 표준 입력 [기본값: 붙여 넣은 내용이나 정답 코드의 출력]
    #[arg(long, short, value_name = "FILE", visible_alias = "output")]
    expected: Option<PathBuf>,
    /// Keep no expected output: the case is run for time, memory and crashes alone
    /// ko: 정답 없이 저장합니다. 시간, 메모리, 런타임 에러만 확인합니다
    #[arg(long, conflicts_with = "expected")]
    unchecked: bool,
    /// The fixture's name [default: case_1, case_2 and so on]
    /// ko: 케이스 이름 [기본값: case_1, case_2, …]
    #[arg(long, short)]
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let env = Environment::open()?;
    let problem = env.problem(args.problem.as_ref())?;
    let plan = Plan::resolve(
        &env,
        &Request { archive: ArchiveChoice::Used(None), ..Request::of(Some(&problem.id)) },
    )?;
    let name = args.name.as_deref().map_or(FixtureName::Numbered("case"), FixtureName::Exactly);
    // Refused now, before anything is pasted.
    name.resolve(&problem.fixtures)?;
    let stdin = Path::new("-");
    let input_file = args.input.as_deref().unwrap_or(stdin);
    let at_prompt = io::stdin().is_terminal();
    ensure!(
        at_prompt || input_file != stdin || args.expected.as_deref() != Some(stdin),
        Fault::OnePipe
    );

    let mut input = read(input_file, &tr!("Paste the input", "입력을 붙여 넣고"))?;
    ensure!(args.input.is_some() || !input.is_empty(), Fault::EmptyInput);
    if !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
    }
    fixture::validate(&plan, input.as_bytes())?;
    let sample = match &args.expected {
        Some(file) => Sample::answered(&input, &read(file, &ask_for_answer())?),
        None if args.unchecked => Sample { input, expected: None, check: Check::Unchecked },
        None => find_expected(&plan, &input, at_prompt && args.input.is_none())?,
    };
    let _alone = env.workspace()?.lock()?;
    let path = add_fixture(&problem.fixtures, name, &sample)?;
    let twin = match sample {
        Sample { expected: Some(_), .. } => localized(" and its .out", ", .out"),
        Sample { check: Check::Unchecked, .. } => localized(", unchecked", " (정답 없음)"),
        _ => "",
    };
    let (path, next) = (display_path(&path), format!("{} judge {}", tool(), problem.id));
    tell!("Added {path}{twin}. Next: {next}", "추가했습니다: {path}{twin}. 다음 단계: {next}");
    Ok(Status::Done)
}

fn find_expected(plan: &Arc<Plan>, input: &str, may_ask: bool) -> Result<Sample> {
    let has_reference = plan.has_reference();
    if may_ask || !has_reference && io::stdin().is_terminal() {
        let what = match has_reference {
            true => tr!(
                "Paste the expected output (or nothing, to ask the reference)",
                "정답을 붙여 넣고 (비워 두면 정답 코드가 구합니다)"
            ),
            false => ask_for_answer(),
        };
        let pasted = read(Path::new("-"), &what)?;
        if !pasted.is_empty() {
            return Ok(Sample::answered(input, &pasted));
        }
    }
    fixture::answer(plan, input, &|event| {
        if let Event::Note(text) = event {
            note(text);
        }
    })
}

fn ask_for_answer() -> String {
    tr!("Paste the expected output", "정답을 붙여 넣고")
}

fn read(path: &Path, prompt: &str) -> Result<String> {
    let from_stdin = path == Path::new("-");
    let pasted = from_stdin && io::stdin().is_terminal();
    if pasted {
        let end = tr!(
            "then press {END_OF_PASTE} on an empty line",
            "빈 줄에서 {END_OF_PASTE} 키를 누르세요"
        );
        eprintln!("{BOLD}{prompt}{BOLD:#}, {end}:");
    }
    let (bytes, origin) = read_limited(path, MAX_BYTES)?;
    let text = decode_text(&bytes, &origin)?;
    ensure!(!pasted || text.lines().all(|line| line.len() < TERMINAL_LINE_BYTES), Fault::CutLine);
    Ok(if from_stdin { plain_spaces(&text) } else { text })
}
