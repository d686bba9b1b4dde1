//! What is shown while a solution is judged: progress, and the verdict.

use std::fmt::Display;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anstream::eprintln;
use boj_files::{display_path, printable, tr};
use boj_judge::Verdict;
use boj_pipeline::{Event, Outcome, Plan};
use boj_stress::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{basis, failure_details, heading, rows, verdict_style, verdict_words};
use crate::status::Status;
use crate::terminal::{self, BOLD, count, cut, printable_lines, say};

/// Who reads the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Stdout,
    /// Stdout carries something else.
    Stderr,
    Nobody,
}

pub struct Live {
    audience: Audience,
    /// On stderr, and only where that is a terminal.
    spinner: ProgressBar,
    waiting: AtomicUsize,
}

impl Live {
    pub fn start(audience: Audience) -> Self {
        let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        if !spinner.is_hidden() {
            let style = ProgressStyle::with_template("{spinner} {prefix}{wide_msg}");
            spinner.set_style(style.expect("the template is valid"));
            spinner.set_message(tr!("building", "빌드 중"));
            spinner.enable_steady_tick(Duration::from_millis(100));
        }
        Self { audience, spinner, waiting: 0.into() }
    }

    /// For a command that has `--json`.
    pub fn unless(json: bool) -> Self {
        Self::start(if json { Audience::Nobody } else { Audience::Stdout })
    }

    pub fn say(&self, text: &str) {
        self.spinner.suspend(|| match self.audience {
            Audience::Stdout => say!("{text}"),
            Audience::Stderr => eprintln!("{text}"),
            Audience::Nobody => {}
        });
    }

    pub fn notes(&self, notes: impl IntoIterator<Item = impl Display>) {
        self.spinner.suspend(|| notes.into_iter().for_each(terminal::note));
    }

    pub fn heading(&self, plan: &Plan, source: Option<&Path>) {
        let problem = plan.id.as_ref().map(|id| heading(id, plan.title.as_deref()));
        let problem = problem.or_else(|| plan.title.as_deref().map(|it| cut(&printable(it), 70)));
        let parts = Vec::from_iter(problem.into_iter().chain(source.map(display_path)));
        self.say(&format!("{BOLD}{}{BOLD:#}", parts.join(": ")));
    }

    /// Says on the spinner what is going on.
    pub fn doing(&self, words: String) {
        self.spinner.set_message(words);
    }

    /// Moves the spinner on.
    pub fn progress(&self, event: Event<'_>) {
        let left = |number: usize| {
            let cases = count(number, "case");
            tr!("judging, {cases} left", "채점 중, 남은 케이스 {number}개")
        };
        self.spinner.set_message(match event {
            Event::Note(note) => return self.notes([note]),
            Event::BuildingHelpers => tr!(
                "building the programs that make cases",
                "케이스를 만드는 프로그램을 빌드하는 중"
            ),
            Event::Generating { done, total } => {
                tr!("generating cases, {done} of {total}", "케이스 생성 중, {done}/{total}")
            }
            Event::Starting(cases) => {
                self.waiting.store(cases.len(), Ordering::Relaxed);
                left(cases.len())
            }
            Event::Judged(case, result, _) => {
                if result.verdict != Verdict::Ac && self.spinner.prefix().is_empty() {
                    self.spinner.set_prefix(format!(
                        "{} {}; ",
                        result.verdict,
                        printable(case.name())
                    ));
                }
                left(self.waiting.fetch_sub(1, Ordering::Relaxed) - 1)
            }
            Event::Stress(Progress::Searching { seed, runs, most }) => {
                tr!("seed {seed}, run {runs} of {most}", "시드 {seed}, {most}번 중 {runs}번째 실행")
            }
            Event::Stress(Progress::Shrinking { verdict, bytes }) => {
                let size = count(bytes, "byte");
                tr!(
                    "{verdict}; shrinking, now {size}",
                    "{verdict} 발견. 입력을 줄이는 중, 현재 {bytes}바이트"
                )
            }
            Event::Growing => tr!("running inputs of rising sizes", "입력을 키우며 실행하는 중"),
            Event::Profiling => tr!("measuring each line", "줄마다 측정하는 중"),
            Event::Stress(Progress::Climbing { slowest }) => {
                let ms = slowest.as_millis();
                tr!(
                    "inputs at the limits, the slowest {ms} ms",
                    "최대 입력 실행 중, 지금까지 최대 {ms} ms"
                )
            }
            Event::Diagnosing => tr!(
                "looking for the cause, with overflow checks",
                "오버플로 검사를 켜고 원인을 찾는 중"
            ),
        });
    }

    pub fn groups(&self, plan: &Plan, outcome: &Outcome) {
        if let Some(solution) = outcome.solution().filter(|_| !outcome.judged.is_empty()) {
            self.say(&rows::of_groups(outcome, plan.limits_for(&solution.program)));
        }
    }

    pub fn stop(&self) {
        self.spinner.finish_and_clear();
    }

    pub fn compile_error(&self, errors: &str) {
        self.say(&printable_lines(errors));
        self.verdict(Verdict::Ce, "");
    }

    /// Shows a compile error on stderr, for a command whose result is no verdict.
    pub fn give_up(&self, errors: &str) -> Status {
        self.stop();
        Self::start(Audience::Stderr).compile_error(errors);
        Verdict::Ce.into()
    }

    pub fn conclusion(&self, outcome: &Outcome) {
        if let Some(errors) = outcome.compile_errors() {
            return self.compile_error(errors);
        }
        // A package may accept a solution although a case failed.
        let Some(failure) = outcome.failure().filter(|_| outcome.verdict() != Verdict::Ac) else {
            let peak_kb = outcome.peak_memory_kb().unwrap_or(0);
            let (number, cases) = (outcome.judged.len(), count(outcome.judged.len(), "case"));
            let summary = tr!(
                "{cases}, at most {:.1} ms and {:.1} MB",
                "케이스 {number}개, 최대 {:.1} ms, {:.1} MB",
                outcome.slowest().unwrap_or_default().as_secs_f64() * 1000.0,
                peak_kb as f64 / 1024.0
            );
            return self.finish(outcome, summary + &basis::reservations(outcome));
        };
        self.say(&format!("\n{}", failure_details(outcome)));
        let now = failure.case.input_bytes();
        if let Some(bytes) = outcome.shrunk_from.filter(|&bytes| bytes > now) {
            self.say(&tr!(
                "The input was shrunk from {bytes} bytes to {now}.",
                "입력을 {bytes}바이트에서 {now}바이트로 줄였습니다."
            ));
        }
        let passed = outcome.results().filter(|result| result.verdict == Verdict::Ac).count();
        let (number, name) = (outcome.judged.len(), printable(failure.case.name()));
        let judged = count(number, "case");
        let summary = tr!(
            "on {name}; {passed} of {judged} passed",
            "{name}에서 실패, 케이스 {number}개 중 {passed}개 통과"
        );
        self.finish(outcome, summary);
    }

    pub fn finish(&self, outcome: &Outcome, mut summary: String) {
        if let Some(whole) = outcome.grades.as_ref().map(|grades| &grades.whole) {
            if whole.verdict == Verdict::Je && outcome.results().all(|it| it.verdict != Verdict::Je)
            {
                summary = tr!(
                    "the package's rules do not allow this score",
                    "패키지의 규칙에 맞지 않는 점수가 나왔습니다"
                );
            } else if whole.score.is_some() {
                summary = format!("{}; {summary}", rows::score(whole));
            }
        }
        self.say(&basis::grounds(outcome));
        self.verdict(outcome.verdict(), &summary);
    }

    pub fn verdict(&self, verdict: Verdict, summary: &str) {
        self.stop();
        let (style, words) = (verdict_style(verdict), verdict_words(verdict));
        self.say(format!("{style}{verdict} {words}{style:#}  {summary}").trim_end());
    }
}
