//! Which problem a web address names. The forms are those that Competitive Companion 2.65 sends
//! (github.com/jmerle/competitive-companion), and the submit pages beside them.

use anyhow::{Context, Result, ensure};
use boj_files::Fingerprint;

use crate::Fault;

const BOJ_HOSTS: [&str; 3] = ["acmicpc.net", "boj.kr", "icpc.me"];
pub const BOJ_CONTEST: &str = "contest";
pub const CODEFORCES: &str = "codeforces";
pub const ATCODER: &str = "atcoder";
pub const KNOWN_SITES: [&str; 3] = [BOJ_CONTEST, CODEFORCES, ATCODER];
/// The row of settings for a site that has none.
pub const OTHER: &str = "other";

const CODEFORCES_HOSTS: [&str; 4] =
    ["codeforces.com", "codeforces.ml", "codeforces.net", "codeforc.es"];
pub const LONGEST_ADDRESS: usize = 2000;
const LONGEST_KEY: usize = 48;
/// Words that an address has whichever problem it names.
const FILLERS: &str = "archive asp aspx contest contests description en html index jsp onlinejudge \
                       p page php problem problems problemset show showproblem task tasks view";

/// What tells a problem from every other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// One of BOJ's ordinary problems.
    Number(u32),
    /// Both are in lower case, and neither has an underscore.
    OnSite { site: String, key: String },
}

/// A problem's page. What is not known of it is empty.
#[derive(Clone, Debug)]
pub struct Page {
    pub key: Key,
    pub contest: String,
    pub contest_url: String,
    /// Its name within the contest.
    pub problem: String,
}

struct Address<'a> {
    host: String,
    path: Vec<&'a str>,
    query: Vec<&'a str>,
    fragment: &'a str,
}

pub fn is_address(text: &str) -> bool {
    let host = text.split('/').next().unwrap_or_default();
    text.contains("://") || text.contains('/') && host.trim_matches('.').contains('.')
}

impl Page {
    pub fn at(url: &str) -> Result<Self> {
        ensure!(url.len() <= LONGEST_ADDRESS, Fault::LongAddress);
        let address = Address::split(url).with_context(|| Fault::NotAnAddress(url.to_owned()))?;
        let (page, example) = if BOJ_HOSTS.contains(&&*address.host) {
            (address.on_boj(), "https://www.acmicpc.net/problem/NUMBER")
        } else if CODEFORCES_HOSTS.iter().any(|host| address.is_under(host)) {
            (address.on_codeforces(), "https://codeforces.com/contest/4/problem/A")
        } else if address.host == "atcoder.jp" {
            (address.on_atcoder(), "https://atcoder.jp/contests/abc096/tasks/abc096_a")
        } else {
            (address.elsewhere(), "https://cses.fi/problemset/task/1068")
        };
        page.with_context(|| Fault::NoProblemAt(url.to_owned(), example))
    }

    fn of(key: Key) -> Self {
        Self { key, contest: String::new(), contest_url: String::new(), problem: String::new() }
    }

    fn in_contest(site: &str, key: &str, contest: &str, problem: &str) -> Option<Self> {
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        let key = (key.len() <= 2 * LONGEST_KEY && key.bytes().all(is_word))
            .then(|| key.to_lowercase().replace('_', "-"))?;
        let page = Self::of(Key::OnSite { site: site.to_owned(), key });
        Some(Self { contest: contest.to_owned(), problem: problem.to_owned(), ..page })
    }
}

impl Key {
    /// A key for a site whose addresses are not known: the last words of `label` for people to
    /// read, and four digits of the fingerprint of `identity`, since those words may not be unique.
    pub fn coined(site: &str, label: &str, identity: &str) -> Self {
        let mut site: String = words(site).concat().chars().take(LONGEST_KEY / 2).collect();
        let is_taken = KNOWN_SITES.iter().chain(&["boj", OTHER]).any(|name| *name == site);
        if is_taken || !site.starts_with(char::is_alphabetic) {
            site.insert_str(0, "site");
        }
        let mut key = format!("{:.4}", Fingerprint::of(identity));
        for word in words(label).iter().rev().filter(|word| !FILLERS.split(' ').any(|f| f == *word))
        {
            if word.len() + key.len() >= LONGEST_KEY {
                break;
            }
            key = format!("{word}-{key}");
        }
        Self::OnSite { site, key }
    }
}

/// The runs of ASCII letters and digits, in lower case.
pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

impl<'a> Address<'a> {
    fn split(url: &'a str) -> Option<Self> {
        let url = url.trim();
        let (scheme, rest) = url.split_once("://").unwrap_or(("https", url));
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let host = host.to_lowercase().trim_start_matches("www.").to_owned();
        let pieces = |text: &'a str, separator: char| -> Vec<&'a str> {
            text.split(separator).filter(|piece| !piece.is_empty()).collect()
        };
        let is_web = ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
        (is_web
            && !host.is_empty()
            && !host.contains(['@', ' '])
            && !url.contains(char::is_control))
        .then(|| Self { host, path: pieces(path, '/'), query: pieces(query, '&'), fragment })
    }

    fn is_under(&self, host: &str) -> bool {
        self.host.strip_suffix(host).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    fn on_boj(&self) -> Option<Page> {
        let path = self.path.join("/").to_lowercase();
        match path.split('/').collect::<Vec<&str>>()[..] {
            [problem] | ["problem", problem] | ["submit", problem, ..] => {
                Some(Page::of(Key::Number(number(problem)?)))
            }
            ["contest", "problem" | "submit", contest, problem, ..] => {
                let key = format!("{}-{}", number(contest)?, number(problem)?);
                Page::in_contest(BOJ_CONTEST, &key, contest, problem)
            }
            _ => None,
        }
    }

    /// Rounds, gyms, groups and courses number their contests in one sequence.
    fn on_codeforces(&self) -> Option<Page> {
        let (section, contest, problem) = match &self.path[..] {
            ["problemset", "problem", contest, problem] => ("contest".to_owned(), contest, problem),
            ["problemset", "gymProblem", contest, problem] => ("gym".to_owned(), contest, problem),
            ["problemsets", "acmsguru", "problem" | "submit", contest, problem] => {
                return Page::in_contest(CODEFORCES, &format!("sgu-{problem}"), contest, problem);
            }
            [section @ .., contest, "problem" | "submit", problem] => {
                (section.join("/"), contest, problem)
            }
            _ => return None,
        };
        let dash = if problem.starts_with(char::is_alphabetic) { "" } else { "-" };
        let key = format!("{}{dash}{problem}", number(contest)?);
        let page = Page::in_contest(CODEFORCES, &key, contest, &problem.to_uppercase())?;
        Some(Page { contest_url: format!("https://{}/{section}/{contest}", self.host), ..page })
    }

    fn on_atcoder(&self) -> Option<Page> {
        let in_query = || self.query.iter().find_map(|it| it.strip_prefix("taskScreenName="));
        let (contest, task) = match self.path[..] {
            ["contests", contest, "tasks", task] => (contest, task),
            ["contests", contest, "submit"] => (contest, in_query().filter(|it| !it.is_empty())?),
            _ => return None,
        };
        // A task that is used again in another contest is submitted to that contest.
        let is_at_home = words(task).starts_with(&words(contest));
        let key = if is_at_home { task.to_owned() } else { format!("{contest}-{task}") };
        let page = Page::in_contest(ATCODER, &key, contest, task)?;
        Some(Page { contest_url: format!("https://atcoder.jp/contests/{contest}"), ..page })
    }

    fn elsewhere(&self) -> Option<Page> {
        let is_setting = |it: &str| ["lang=", "locale=", "utm_"].iter().any(|s| it.starts_with(s));
        let mut query = self.query.clone();
        query.retain(|parameter| !is_setting(parameter));
        query.sort_unstable();
        // `#problem/A` names a problem, but `#author=me` only a view of it.
        let is_view = self.fragment.contains('=') && !self.fragment.contains('/');
        let fragment = if is_view { "" } else { self.fragment };
        let path = self.path.join("/");
        if path.is_empty() && query.is_empty() && fragment.is_empty() {
            return None;
        }
        let values = query.iter().map(|it| it.split_once('=').map_or(*it, |(_, value)| value));
        let label = self.path.iter().copied().chain(values).chain([fragment]);
        let label = Vec::from_iter(label.filter(|piece| !piece.contains('%'))).join(" ");
        let identity = format!("{}/{path}?{}#{fragment}", self.host, query.join("&"));
        Some(Page::of(Key::coined(self.site(), &label, &identity)))
    }

    /// `hdu` for `acm.hdu.edu.cn`.
    fn site(&self) -> &str {
        let is_suffix =
            |label: &&str| ["ac", "co", "com", "edu", "net", "or", "org"].contains(label);
        let host = self.host.split(':').next().unwrap_or_default();
        host.rsplit('.').skip(1).find(|label| !is_suffix(label)).unwrap_or(host)
    }
}

/// A positive number, written in digits alone.
pub fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number > 0 && !text.starts_with('+'))
}
