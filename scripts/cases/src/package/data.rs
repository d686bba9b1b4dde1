//! Reads the tree of cases and groups under a package's `data/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use boj_files::{display_path, entries_in, tr};
use boj_judge::{Case, Cases, Check};
use serde::Deserialize;
use serde_norway::Value;

use super::yaml;
use crate::grading::{Group, Member, Rules};

/// Deeper folders can only come of a link that leads back up.
const DEEPEST: usize = 16;
/// These test the package's validators, not a solution.
const VALIDATORS_OWN: [&str; 4] = ["invalid_input", "invalid_output", "valid_output", "bad"];

pub(super) struct Data {
    /// In the format's order, which is that of their names' bytes.
    pub cases: Cases,
    /// The output validator's flags, by case.
    pub flags: BTreeMap<String, Vec<String>>,
    pub top: Group,
}

/// `testdata.yaml`, `test_group.yaml`, or a case's own YAML file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a map of settings")]
struct Config {
    #[serde(alias = "output_validator_args")]
    output_validator_flags: Value,
    args: Value,
    on_reject: Value,
    grading: Value,
    grader_flags: Value,
    accept_score: Value,
    reject_score: Value,
    range: Value,
    max_score: Value,
    score_aggregation: Value,
    require_pass: Value,
    /// Where drafts of 2023-07 had the last three.
    scoring: Value,
}

impl Data {
    pub fn read(folder: &Path) -> Result<Self> {
        let (cases, flags, top) = Default::default();
        let mut data = Self { cases, flags, top };
        data.top = data.group(folder, "", &Rules::default(), &[])?;
        ensure!(
            !data.cases.found.is_empty(),
            tr!(
                "no cases in {}: a package's case is NAME.in with NAME.ans",
                "{}에 테스트 케이스가 없습니다. 패키지의 케이스는 NAME.in과 NAME.ans의 짝입니다",
                display_path(folder)
            )
        );
        Ok(data)
    }

    fn group(
        &mut self,
        folder: &Path,
        name: &str,
        above: &Rules,
        flags: &[String],
    ) -> Result<Group> {
        let shown = display_path(folder);
        ensure!(
            name.matches('/').count() < DEEPEST,
            tr!("{shown} is nested too deeply", "{shown}의 폴더가 너무 깊게 중첩되어 있습니다")
        );
        fs::read_dir(folder)
            .with_context(|| tr!("cannot read {shown}", "{shown} 경로를 읽을 수 없습니다"))?;
        let files = ["test_group.yaml", "testdata.yaml"].map(|file| folder.join(file));
        let path = files.iter().find(|path| path.exists()).unwrap_or(&files[0]);
        let config = Config::read(path)?;
        let rules = config.rules(above).with_context(|| display_path(path))?;
        let flags = &config.flags(flags);

        let mut entries = entries_in(folder);
        entries
            .sort_by_key(|path| if path.is_dir() { path.clone() } else { path.with_extension("") });
        let mut members = Vec::new();
        for path in entries {
            let own = if path.is_dir() { path.file_name() } else { path.file_stem() };
            let own = own.unwrap_or_default().to_string_lossy();
            let inner = if name.is_empty() { own.into_owned() } else { format!("{name}/{own}") };
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let shown = display_path(&path);
            if !path.is_dir() {
                if extension == "in" {
                    self.case(&path, &inner, flags)?;
                    members.push(Member::Case(inner));
                } else if extension == "ans" && twin(&path, "in").is_none() {
                    self.cases.notes.push(tr!(
                        "not judged: {shown} has no input",
                        "채점하지 않았습니다: {shown}에 맞는 입력이 없습니다"
                    ));
                }
            } else if VALIDATORS_OWN.contains(&inner.trim_end_matches('s')) {
                self.cases.notes.push(tr!(
                    "not judged: {shown} tests the package's validators",
                    "채점하지 않았습니다: {shown}은(는) 패키지의 채점 프로그램을 검사하는 폴더입니다"
                ));
            } else {
                ensure!(
                    extension != "files",
                    tr!(
                        "{shown} holds files for the solution to read, which cannot be given here",
                        "{shown}에는 풀이가 읽을 파일이 있는데, 이런 입력은 지원하지 않습니다"
                    )
                );
                let group = self.group(&path, &inner, &rules, flags)?;
                members.extend((!group.members.is_empty()).then_some(Member::Group(group)));
            }
        }
        Ok(Group { name: name.to_owned(), has_config: path.exists(), rules, members })
    }

    fn case(&mut self, input: &Path, name: &str, flags: &[String]) -> Result<()> {
        let shown = display_path(input);
        ensure!(
            input.is_file(),
            tr!(
                "{shown} is named like a case, but is no file",
                "{shown}: 이름은 케이스 같지만 파일이 아닙니다"
            )
        );
        let flags = Config::read(&input.with_extension("yaml"))?.flags(flags);
        self.flags.insert(name.to_owned(), flags);
        let expected = twin(input, "ans").or_else(|| twin(input, "out"));
        let (name, input) = (name.to_owned(), input.to_owned());
        self.cases.found.push(Case { name, input, expected, check: Check::Full });
        Ok(())
    }
}

fn twin(path: &Path, extension: &str) -> Option<PathBuf> {
    let paths = [extension, &extension.to_uppercase()].map(|it| path.with_extension(it));
    paths.into_iter().find(|path| path.exists())
}

impl Config {
    fn read(path: &Path) -> Result<Self> {
        let config: Self = yaml::read(path)?;
        ensure!(
            yaml::words(&config.args).is_empty(),
            tr!(
                "{} gives the solution arguments, which cannot be done here",
                "{}은(는) 풀이에 명령행 인자를 주는데, 이런 입력은 지원하지 않습니다",
                display_path(path)
            )
        );
        Ok(config)
    }

    fn flags(&self, above: &[String]) -> Vec<String> {
        words_or(&self.output_validator_flags, above)
    }

    /// A group inherits the legacy keys, and none of the later ones.
    fn rules(&self, above: &Rules) -> Result<Rules> {
        let is = |value: &Value, word: &str| value.as_str().map(|it| it == word);
        let or_draft = |value: &Value, key: &str| self.scoring.get(key).unwrap_or(value).clone();
        Ok(Rules {
            continues: is(&self.on_reject, "continue").unwrap_or(above.continues),
            has_own_grader: is(&self.grading, "custom").unwrap_or(above.has_own_grader),
            grader_flags: words_or(&self.grader_flags, &above.grader_flags),
            accept_score: yaml::number(&self.accept_score, "accept_score")?.or(above.accept_score),
            reject_score: yaml::number(&self.reject_score, "reject_score")?.or(above.reject_score),
            range_end: yaml::number(&self.range, "range")?,
            max_score: yaml::number(&or_draft(&self.max_score, "score"), "max_score")?,
            aggregation: yaml::words(&or_draft(&self.score_aggregation, "aggregation")).pop(),
            required: yaml::words(&or_draft(&self.require_pass, "require_pass")),
        })
    }
}

fn words_or(value: &Value, above: &[String]) -> Vec<String> {
    if value.is_null() { above.to_vec() } else { yaml::words(value) }
}
