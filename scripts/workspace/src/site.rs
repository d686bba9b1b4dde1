//! What each judge asks of a submission.

use boj_files::Edition;
use boj_judge::{LetterCase, RustVersion, Target};

use crate::address::{ATCODER, BOJ_CONTEST, CODEFORCES, OTHER, Page};
use crate::id::ProblemId;
use crate::settings::{Settings, SiteSettings, Spacing};

/// A site's row, with nothing left open.
#[derive(Clone, Debug)]
pub struct Site {
    pub edition: Edition,
    pub source_limit_kb: u32,
    /// `None` lets the stack grow to the memory limit.
    pub stack_mb: Option<u64>,
    /// Of its rustc, if that is known.
    pub rust_version: Option<RustVersion>,
    cfg: Vec<String>,
    static_link: bool,
    pub spacing: Spacing,
    pub letter_case: LetterCase,
    pub extra_time: bool,
    pub extra_memory: bool,
    submit_url: String,
}

impl Site {
    /// The site of `id`, or BOJ without one.
    pub fn of(id: Option<&ProblemId>, settings: &Settings) -> Self {
        let boj = Self {
            edition: settings.edition,
            source_limit_kb: settings.source_limit_kb,
            stack_mb: settings.stack_limit.map(|limit| limit.0),
            rust_version: Some(settings.rust_version),
            cfg: settings.cfg.clone(),
            static_link: settings.static_link,
            spacing: settings.spacing,
            letter_case: settings.letter_case,
            extra_time: true,
            extra_memory: true,
            submit_url: settings.submit_url.clone(),
        };
        let other = Self {
            source_limit_kb: 512,
            rust_version: None,
            cfg: Vec::new(),
            static_link: false,
            spacing: Spacing::Any,
            extra_time: false,
            extra_memory: false,
            submit_url: "{url}".to_owned(),
            ..boj
        };
        let Some(name) = id.and_then(ProblemId::site) else { return boj };
        let built_in = match name {
            BOJ_CONTEST => Self {
                submit_url: "https://www.acmicpc.net/contest/submit/{contest}/{problem}".to_owned(),
                ..boj
            },
            CODEFORCES => Self {
                source_limit_kb: 64,
                stack_mb: Some(256),
                rust_version: Some(RustVersion(89)),
                cfg: vec!["ONLINE_JUDGE".to_owned()],
                static_link: true,
                submit_url: "{contest-url}/submit/{problem}".to_owned(),
                ..other
            },
            ATCODER => Self {
                edition: Edition::E2024,
                rust_version: Some(RustVersion(89)),
                cfg: vec!["atcoder".to_owned()],
                submit_url: "{contest-url}/submit?taskScreenName={problem}".to_owned(),
                ..other
            },
            _ => other.with(settings.sites.get(OTHER)),
        };
        built_in.with(settings.sites.get(name))
    }

    fn with(self, row: Option<&SiteSettings>) -> Self {
        let Some(row) = row else { return self };
        Self {
            edition: row.edition.unwrap_or(self.edition),
            source_limit_kb: row.source_limit_kb.unwrap_or(self.source_limit_kb),
            stack_mb: row.stack_limit.map(|limit| limit.0).or(self.stack_mb),
            rust_version: row.rust_version.or(self.rust_version),
            cfg: row.cfg.clone().unwrap_or(self.cfg),
            static_link: row.static_link.unwrap_or(self.static_link),
            letter_case: row.letter_case.unwrap_or(self.letter_case),
            spacing: row.spacing.unwrap_or(self.spacing),
            extra_time: row.extra_time.unwrap_or(self.extra_time),
            extra_memory: row.extra_memory.unwrap_or(self.extra_memory),
            submit_url: row.submit_url.clone().unwrap_or(self.submit_url),
        }
    }

    /// How it builds a solution that is submitted in `edition`.
    pub fn target(&self, edition: Edition) -> Target {
        let (cfg, is_static) = (self.cfg.clone(), self.static_link);
        Target { edition: Some(edition), cfg, is_static, stack_mb: self.stack_mb }
    }

    /// Where to submit `id`, whose manifest gives `url`. A manifest that was copied from another
    /// problem has that problem's address, and then there is no answer.
    pub fn submit_page(&self, id: &ProblemId, url: Option<&str>) -> Option<String> {
        if let Some(number) = id.number() {
            return Some(self.submit_url.replace("{number}", &number.to_string()));
        }
        let url = url?;
        let page = Page::at(url).ok().filter(|page| page.key == *id.key())?;
        let values = [
            ("{contest}", &*page.contest),
            ("{contest-url}", &page.contest_url),
            ("{problem}", &page.problem),
            ("{url}", url),
        ];
        let mut address = self.submit_url.clone();
        for (name, value) in values {
            if value.is_empty() && address.contains(name) {
                return Some(url.to_owned());
            }
            address = address.replace(name, value);
        }
        Some(address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn submit_page(name: &str, url: &str) -> Option<String> {
        let id = name.parse().unwrap();
        Site::of(Some(&id), &Settings::default()).submit_page(&id, Some(url))
    }

    #[test]
    fn each_problem_has_its_own_submit_page() {
        for line in [
            "acmicpc.net/contest/problem/12/3 www.acmicpc.net/contest/submit/12/3",
            "codeforces.com/problemset/problem/4/a?locale=en codeforces.com/contest/4/submit/A",
            "m1.codeforces.com/contest/9/problem/F2 m1.codeforces.com/contest/9/submit/F2",
            "codeforces.com/problemset/gymProblem/101991/E codeforces.com/gym/101991/submit/E",
            "codeforces.com/group/aB/contest/7/problem/A codeforces.com/group/aB/contest/7/submit/A",
            "codeforces.com/problemsets/acmsguru/problem/99999/1 codeforces.com/problemsets/acmsguru/problem/99999/1",
            "atcoder.jp/contests/abc058/tasks/arc071_a atcoder.jp/contests/abc058/submit?taskScreenName=arc071_a",
            "poj.org/problem?id=1000 poj.org/problem?id=1000",
        ] {
            let (url, page) = line.split_once(' ').unwrap();
            let (url, page) = (format!("https://{url}"), format!("https://{page}"));
            assert_eq!(submit_page(&url, &url).as_ref(), Some(&page));
            assert_eq!(page.parse::<ProblemId>().unwrap(), url.parse().unwrap());
        }
        assert_eq!(
            submit_page("codeforces_4b", "https://codeforces.com/contest/4/problem/A"),
            None
        );
    }

    #[test]
    fn a_row_changes_its_own_site_alone() {
        let text = "source-limit-kb = 1\nsites.other.source-limit-kb = 2\n\
                    sites.kattis.source-limit-kb = 3\nsites.atcoder.extra-time = true";
        let settings: Settings = toml::from_str(text).unwrap();
        let limits = ["7", "contest_1-1", "cses_1", "kattis_a", "codeforces_4a", "atcoder_a"]
            .map(|name| Site::of(Some(&name.parse().unwrap()), &settings).source_limit_kb);
        assert_eq!(limits, [1, 1, 2, 3, 64, 512]);
    }
}
