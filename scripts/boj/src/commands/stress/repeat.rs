//! The command that repeats a stress test, ready to paste.

use boj_files::shell_option;
use boj_stress::Effort;
use boj_workspace::ProblemId;

use super::Args;
use crate::terminal::tool;

impl Args {
    /// It leaves out `--save`, `--json` and `--jobs`, which do not change the result.
    pub(super) fn repeat(&self, id: Option<&ProblemId>, seed: u64, runs: Option<u64>) -> String {
        let mut words = vec![format!("{} stress", tool())];
        words.extend(id.map(ProblemId::to_string));
        let request = self.request();
        let programs = request.programs.iter().map(|(role, path)| (role.option(), path));
        let archive = self.rules.archive.folder.iter().map(|path| ("archive", path));
        for (option, path) in
            request.source.iter().map(|path| ("source", path)).chain(programs).chain(archive)
        {
            words.push(shell_option(option, path));
        }
        // A repeat has to reach the failing run however long that takes, but need not stop there:
        // once the solution is mended, the same command should search on.
        let runs = runs.map(|runs| runs.max(Effort::of(self.runs.map(u64::from)).runs));
        let options = [
            self.rules.time_limit.map(|limit| format!("--time-limit {}", limit.0.as_secs_f64())),
            self.rules.memory_limit.map(|limit| format!("--memory-limit {}", limit.0)),
            self.rules.protocol.map(|protocol| format!("--protocol {protocol:?}").to_lowercase()),
            self.rules
                .checker_protocol
                .map(|it| format!("--checker-protocol {it:?}").to_lowercase()),
            self.rules.tolerance.map(|tolerance| format!("--tolerance {:e}", tolerance.0)),
            self.build.debug.then(|| "--debug".to_owned()),
            Some(format!("--seed {seed}")),
            runs.map(|runs| format!("--runs {runs}")),
        ];
        words.extend(options.into_iter().flatten());
        words.join(" ")
    }
}
