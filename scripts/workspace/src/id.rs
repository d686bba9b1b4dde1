//! The ways people name a problem.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::Fault;
use crate::address::{self, Key, Page};

/// Every problem's folder starts so, whatever its site, because that is the workspace's member glob.
const FOLDER_PREFIX: &str = "boj_";

/// What follows `boj_` in a folder's name: BOJ's number (`9663`), or a site and its key
/// (`codeforces_4a`). A variant has a suffix (`9663_naive`).
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProblemId {
    key: Key,
    suffix: String,
}

impl ProblemId {
    /// Only BOJ's ordinary problems have a number; a contest's or another site's has none.
    pub fn number(&self) -> Option<u32> {
        if let Key::Number(number) = self.key { Some(number) } else { None }
    }

    pub(crate) fn site(&self) -> Option<&str> {
        if let Key::OnSite { site, .. } = &self.key { Some(site) } else { None }
    }

    /// Whether its site's addresses are understood, so that its key is the site's own.
    pub(crate) fn is_on_known_site(&self) -> bool {
        self.site().is_none_or(|site| address::KNOWN_SITES.contains(&site))
    }

    pub(crate) fn key(&self) -> &Key {
        &self.key
    }

    pub(crate) fn of(key: Key) -> Self {
        Self { key, suffix: String::new() }
    }

    /// The problem that this is a variant of: `9663` for `9663_naive`.
    pub fn original(&self) -> Option<Self> {
        (!self.suffix.is_empty()).then(|| Self::of(self.key.clone()))
    }

    pub(crate) fn variant(&self, name: &str) -> Self {
        Self { key: self.key.clone(), suffix: format!("_{name}") }
    }

    pub fn folder_name(&self) -> String {
        format!("{FOLDER_PREFIX}{self}")
    }

    pub fn from_folder_name(name: &str) -> Option<Self> {
        Self::from_bare(name.strip_prefix(FOLDER_PREFIX)?).filter(|id| id.folder_name() == name)
    }

    /// Takes the address of a problem's page, or of its submit page.
    pub fn from_url(url: &str) -> Result<Self> {
        Page::at(url).map(|page| Self::of(page.key))
    }

    /// What a manifest keeps of `text`, which named this problem. BOJ's number says it all.
    pub fn url_in(&self, text: &str) -> Option<String> {
        let text = text.trim();
        let scheme = if text.contains("://") { "" } else { "https://" };
        (self.number().is_none() && address::is_address(text)).then(|| format!("{scheme}{text}"))
    }

    fn from_bare(text: &str) -> Option<Self> {
        let (key, suffix) = if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
            let (site, rest) = text.split_once('_').filter(|(site, _)| !site.contains('-'))?;
            let (key, suffix) = rest.split_at(rest.find('_').unwrap_or(rest.len()));
            let (site, key) = (site.to_lowercase(), key.to_lowercase());
            ((site != "boj" && !key.is_empty()).then_some(Key::OnSite { site, key })?, suffix)
        } else {
            let (number, suffix) = text.split_at(text.find(['_', '-']).unwrap_or(text.len()));
            (Key::Number(address::number(number)?), suffix)
        };
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        text.bytes().all(is_word).then(|| Self { key, suffix: suffix.to_owned() })
    }
}

impl FromStr for ProblemId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if address::is_address(text) {
            return Self::from_url(text);
        }
        // A shell completes a folder as `boj_9663/` or `.\boj_9663\`.
        let name = text.trim_start_matches(['.', '/', '\\']).trim_end_matches(['/', '\\']);
        let bare = name.strip_prefix(FOLDER_PREFIX).or(text.strip_suffix('번')).unwrap_or(text);
        Self::from_bare(bare).with_context(|| Fault::NotAProblem(text.to_owned()))
    }
}

impl fmt::Display for ProblemId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.key {
            Key::Number(number) => write!(formatter, "{number}{}", self.suffix),
            Key::OnSite { site, key } => write!(formatter, "{site}_{key}{}", self.suffix),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_names_the_same_problem() {
        for text in [
            "9663",
            " 9663\r",
            "09663",
            "9663번",
            "boj_9663",
            "./boj_9663/",
            ".\\boj_9663\\",
            "https://www.acmicpc.net/problem/9663",
            "HTTP://ACMICPC.NET/problem/9663/?a=1#top",
            "www.acmicpc.net/submit/9663/123",
            "boj.kr/9663",
        ] {
            assert_eq!(text.parse::<ProblemId>().unwrap().folder_name(), "boj_9663", "{text}");
        }
    }

    /// These names are stored as folders, so they must never change.
    #[test]
    fn a_problem_of_a_contest_or_another_site_has_a_name_and_no_number() {
        for line in [
            "contest_1234-1 www.acmicpc.net/contest/problem/1234/1 acmicpc.net/contest/submit/1234/1",
            "codeforces_4a codeforces.com/contest/4/problem/A codeforc.es/problemset/problem/4/a/",
            "codeforces_921-01 codeforces.com/contest/921/problem/01",
            "codeforces_273169a codeforces.com/edu/course/2/lesson/4/1/practice/contest/273169/problem/A",
            "atcoder_abc096-a atcoder.jp/contests/abc096/tasks/abc096_a?lang=en",
            "atcoder_abc058-arc071-a atcoder.jp/contests/abc058/tasks/arc071_a",
            "cses_1068-fa2e cses.fi/problemset/task/1068 http://www.cses.fi/problemset/task/1068/?lang=fi",
            "hdu_1000-01b3 acm.hdu.edu.cn/showproblem.php?pid=1000",
            "example_1000-fc0e acmicpc.net.example.org/problem/1000",
            "acmicpc_preview-1000-97e7 stack.acmicpc.net/problem/preview/1000",
        ] {
            let name = line.split(' ').next().unwrap();
            for text in line.split(' ').rev() {
                let id: ProblemId = text.parse().unwrap();
                assert_eq!((&*id.to_string(), id.number(), id.original()), (name, None, None));
            }
            let variant: ProblemId = format!("boj_{name}_my_own").parse().unwrap();
            assert_eq!(variant.original().unwrap().to_string(), name);
        }
    }

    #[test]
    fn similar_addresses_name_different_problems() {
        let addresses = "a.oj.org/p/1 b.oj.org/p/1 a.oj.com/p/1 a.oj.org/task/1 a.oj.org:81/p/1 \
                         oj.org/p/a-b oj.org/p/a_b oj.org/p/A-B oj.org/p/가 oj.org/p/나 \
                         oj.org/p?c=1&p=2 oj.org/p?c=2&p=1 oj.org/c#problem/A oj.org/c#problem/B";
        let ids = addresses.split(' ').map(|address| ProblemId::from_url(address).unwrap());
        assert_eq!(std::collections::BTreeSet::from_iter(ids).len(), 14);
    }

    #[test]
    fn other_things_are_refused() {
        for text in [
            "",
            "0",
            "-1",
            "96a3",
            "../9663",
            "9663_/../x",
            "99999999999",
            "https://codeforces.com/problem/4",
            "https://www.acmicpc.net/contest/view/12",
            "https://atcoder.jp/contests/abc096/tasks",
            "https://example.org/",
            "file:///problem/1000",
        ] {
            assert!(text.parse::<ProblemId>().is_err(), "{text}");
        }
    }

    #[test]
    fn whatever_parses_is_a_plain_folder_name() {
        let pieces = "boj_|9|0|/|..|_|-|a|번|://|boj.kr|\\| |9.io/|boj.io/|?|#|%|A|\
                      codeforces.com/gym/1/problem/|atcoder.jp/contests/|/tasks/";
        let pieces = Vec::from_iter(pieces.split('|'));
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let text: String =
                (0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            if let Ok(id) = text.parse::<ProblemId>() {
                assert!(!id.folder_name().contains(['/', '\\', '.', ' ']), "{text}");
                assert_eq!(ProblemId::from_folder_name(&id.folder_name()), Some(id));
            }
        }
    }
}
