//! A folder of problems in the format of testcase.ac (github.com/testcase-ac/testcase-ac, MIT),
//! which its `testcase/FORMAT.en.md` describes. Nothing here writes to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{create_together, display_path, entries_in, read_source, read_text, read_yaml};
use boj_judge::{Case, Check, CopiedChecker, natural_order};
use serde::Deserialize;

use crate::create::Sample;
use crate::{Fault, Problem, ProblemId, ProblemSettings};

#[derive(Clone, Debug)]
pub struct Archive {
    root: PathBuf,
}

/// What an archive has on one problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArchivedProblem {
    /// Its title and limits.
    pub settings: ProblemSettings,
    /// Whether several answers are right, even if it has no checker.
    pub is_special_judge: bool,
    /// Whether its one case is the empty input.
    pub is_output_only: bool,
    pub references: Vec<PathBuf>,
    /// Each takes a seed.
    pub generators: Vec<PathBuf>,
    /// In these the `input` is a program that prints the input.
    pub single_generators: Vec<Case>,
    pub fixed: Vec<Case>,
    pub validator: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub folder: PathBuf,
    /// Where `testlib.h` is.
    pub include_folder: PathBuf,
    /// Language tags such as `cpp14`, by file name.
    pub codes: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    title: Option<String>,
    time_limit_ms: Option<f64>,
    memory_limit_mb: Option<f64>,
    is_special_judge: bool,
    output_only: bool,
    codes: Option<BTreeMap<String, String>>,
}

impl Archive {
    pub fn open(root: &Path) -> Result<Self> {
        ensure!(root.join("testcase").join("boj").is_dir(), Fault::NotAnArchive(root.to_owned()));
        Ok(Self { root: path::absolute(root)? })
    }

    pub fn problem(&self, id: &ProblemId) -> Result<Option<ArchivedProblem>> {
        let Some(number) = id.number() else { return Ok(None) };
        let folder = self.root.join("testcase").join("boj").join(number.to_string());
        if !folder.is_dir() {
            return Ok(None);
        }
        let path = folder.join("metadata.yaml");
        let metadata: Metadata = read_yaml(&path, |text: String| text)?;
        let settings = ProblemSettings::of_page(
            metadata.title,
            metadata.time_limit_ms,
            metadata.memory_limit_mb,
        );
        let mut problem = ArchivedProblem {
            settings: settings.with_context(|| display_path(&path))?,
            is_special_judge: metadata.is_special_judge,
            is_output_only: metadata.output_only,
            codes: metadata.codes.unwrap_or_default(),
            include_folder: self.root.join("third_party").join("testlib"),
            ..ArchivedProblem::default()
        };
        let mut files = entries_in(&folder);
        files.sort_by(|left, right| {
            natural_order(&left.to_string_lossy(), &right.to_string_lossy())
        });
        files.into_iter().filter(|path| path.is_file()).for_each(|path| problem.add(path));
        Ok(Some(ArchivedProblem { folder, ..problem }))
    }
}

impl ArchivedProblem {
    fn add(&mut self, path: PathBuf) {
        let name = &*path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bare = name.trim_end_matches(".txt");
        let case = |answer: Option<String>| Case {
            name: bare.rsplit_once('.').map_or(bare, |(stem, _)| stem).to_owned(),
            expected: answer.map(|answer| path.with_file_name(answer)).filter(|it| it.is_file()),
            input: path.clone(),
            // The archive takes a space for a line break, and so do its answer files.
            check: Check::AnySpacing,
        };
        match name {
            "validator.cpp" => self.validator = Some(path),
            "checker.cpp" => self.checker = Some(path),
            _ if name.ends_with(".out") || name.contains(".out.") => {}
            _ if name.starts_with("correct") => self.references.push(path),
            _ if name.starts_with("generator") => self.generators.push(path),
            _ if name.starts_with("singlegen") => {
                self.single_generators.push(case(Some(format!("{name}.out"))));
            }
            _ if name.contains(".in") => {
                self.fixed.push(case(Some(name.replacen(".in", ".out", 1))))
            }
            _ if name.starts_with("testcase") => self.fixed.push(case(None)),
            _ => {}
        }
    }

    pub fn has_inputs(&self) -> bool {
        let lists = [self.generators.len(), self.single_generators.len(), self.fixed.len()];
        self.is_output_only || lists != [0; 3]
    }

    /// Leaves only what answers and judges inputs from elsewhere.
    pub fn forget_inputs(&mut self) {
        (self.generators, self.single_generators, self.fixed, self.is_output_only) =
            Default::default();
    }

    /// The year of the C or C++ standard that the file is written in.
    pub fn standard(&self, path: &Path) -> Option<u8> {
        let tag = path.file_name().and_then(|name| self.codes.get(name.to_str()?));
        let year =
            tag.and_then(|tag| tag.strip_prefix("cpp").or(tag.strip_prefix('c'))?.parse().ok());
        year.or((path.extension()? == "cpp").then_some(23))
    }

    /// Gives `settings` the title and the limits that it lacks.
    pub fn complete(&self, settings: &mut ProblemSettings) {
        settings.title = settings.title.take().or_else(|| self.settings.title.clone());
        settings.time_limit = settings.time_limit.or(self.settings.time_limit);
        settings.memory_limit = settings.memory_limit.or(self.settings.memory_limit);
    }

    /// The new files that make its checker that of the judge folder `folder`, the checker itself
    /// last. It then builds and judges as it does here, whatever the problem's settings are.
    pub fn checker_files(&self, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let Some(checker) = &self.checker else { return Ok(Vec::new()) };
        let mut source = read_source(checker)?;
        let mut files = Vec::new();
        if let Ok(header) = fs::read(self.include_folder.join("testlib.h")) {
            // Another version, such as BOJ's, may take the files in another order.
            let is_taken = fs::read(folder.join("testlib.h")).is_ok_and(|own| own != header);
            let name = if is_taken { "archive_testlib.h" } else { "testlib.h" };
            source = source.replace("testlib.h", name);
            files.extend(Some((folder.join(name), header)).filter(|(path, _)| !path.exists()));
        }
        let copy = CopiedChecker { standard: self.standard(checker).unwrap_or_default() };
        files.push((folder.join("checker.cpp"), copy.mark(source.as_bytes())));
        Ok(files)
    }

    /// Writes those files, and returns the checker's path.
    pub fn copy_checker(&self, problem: &Problem) -> Result<Option<PathBuf>> {
        let folder = problem.judge_folder().0;
        let mut files = self.checker_files(&folder)?;
        create_together(&files)?;
        Ok(files.pop().map(|(checker, _)| checker))
    }

    /// Its samples, as fixtures that are judged as they are here. `has_own_rule` is whether the
    /// problem has a checker or a tolerance.
    pub(crate) fn samples(&self, has_own_rule: bool) -> Result<Vec<Sample>> {
        let check = match (has_own_rule || self.checker.is_some(), self.is_special_judge) {
            (true, _) => Check::Full,
            (false, true) => Check::Unchecked,
            (false, false) => Check::AnySpacing,
        };
        let mut samples = Vec::new();
        for case in self.fixed.iter().filter(|case| case.name.starts_with("sample")) {
            let Some(expected) = &case.expected else { continue };
            let expected = Some(read_text(expected)?).filter(|_| check != Check::Unchecked);
            samples.push(Sample { input: read_text(&case.input)?, expected, check });
        }
        Ok(samples)
    }
}
