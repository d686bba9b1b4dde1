//! What a file's path says of the problem that it solves. When in doubt it says nothing, because a
//! file on the wrong problem is worse than one that is left for the user to place.

use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;

/// BOJ starts at 1000.
pub const NUMBERS: RangeInclusive<u32> = 1000..=99_999;
const YEARS: RangeInclusive<u32> = 2010..=2035;

const BOJ: &str = "boj bj baekjoon backjoon baekjun acmicpc 백준";
/// What else may stand before a number, as in `p07569` and `Gold4_9663`.
const PREFIXES: &str = "p q n no num prob problem main sol solution 문제 b s g d r bronze silver \
                        gold platinum diamond ruby";
const TIERS: &str = "bronze silver gold platinum diamond ruby unrated";
const OTHER_JUDGES: &str = "advent adventofcode algospot aoc aoj atcoder cf codechef codeforces \
                            codetree codeup cses euler goorm goormlevel hackerrank jungol kattis \
                            leetcode luogu poj programmers projecteuler softeer spoj swea timus uva \
                            yukicoder 구름 리트코드 앳코더 정올 코드업 코드트리 코드포스 프로그래머스";
/// Folders that stand between a problem's folder and its file.
const WRAPPERS: &str = "src bin rs rust sources";
const PLAIN_STEMS: &str = "main sol solve solution answer ans code source";
const HELPER_STEMS: &str = "build checker gen generator grader interactor template test validator";

#[derive(Debug, PartialEq, Eq)]
pub enum Reading {
    /// The title may be empty.
    Problem {
        number: u32,
        title: String,
    },
    Nothing,
    /// It could be either of these.
    Conflict(u32, u32),
    OtherJudge(String),
}

/// A name that starts with a number, or ends with one in brackets.
struct Numbered {
    number: u32,
    title: String,
    /// Whether a word before it or `번` after it says that it is a problem's number.
    is_marked: bool,
    /// The second number of `5001 ~ 10000` or `15649_15650`.
    until: Option<u32>,
}

/// `folders` lead from the repository, which is called `root`, to the file called `stem`.
/// `is_shelf` tells whether the folder at an index holds files that are named for several problems.
pub fn read(root: &str, folders: &[&str], stem: &str, is_shelf: impl Fn(usize) -> bool) -> Reading {
    let (mut folders, stem) = (Vec::from_iter(folders.iter().map(|it| plain(it))), plain(stem));
    let root = plain(root);
    let names = folders.iter().rev().chain([&root]).filter(|it| Numbered::of(it).is_none());
    for name in names.take_while(|name| !words(name).any(|word| is_in(BOJ, word))) {
        if words(name).any(|word| is_in(OTHER_JUDGES, word)) {
            return Reading::OtherJudge(name.clone());
        }
    }
    while folders.last().is_some_and(|name| is_in(WRAPPERS, name)) {
        folders.pop();
    }
    let folder = folders.last().and_then(|name| Numbered::of(name));
    // Under a tier, a number is a problem's, however round it is and whatever its file is called.
    let tier = folders.iter().nth_back(1).and_then(|name| words(name).next());
    let is_under_tier = tier.is_some_and(|word| is_in(TIERS, word)) && !is_in(HELPER_STEMS, &stem);
    let found = match (folder, Numbered::of(&stem)) {
        // A title may start with a number itself: `12100. 2048 (Easy)/2048 (Easy).rs`.
        (Some(folder), _) if folder.is_titled(&stem) => folder,
        (Some(folder), file)
            if is_under_tier
                && folder.title.is_empty()
                && file.as_ref().map_or(!is_shelf(folders.len() - 1), |it| {
                    !folder.may_hold(it.number) && !it.title.is_empty()
                }) =>
        {
            folder
        }
        (_, Some(Numbered { number, until: Some(until), .. })) if !stem.contains(" - ") => {
            return Reading::Conflict(number, until);
        }
        (Some(folder), Some(file)) if folder.number == file.number && file.title.is_empty() => {
            Numbered {
                title: if folder.until.is_none() { folder.title } else { file.title },
                ..file
            }
        }
        (Some(folder), Some(file)) if !folder.may_hold(file.number) => {
            return Reading::Conflict(folder.number, file.number);
        }
        (_, Some(file)) => file,
        (Some(folder), None) if !is_shelf(folders.len() - 1) && folder.owns(&stem) => folder,
        (_, None) => return Reading::Nothing,
    };
    // In `1032-2` the rest only counts the tries.
    let is_count = found.title.len() <= 2 && found.title.bytes().all(|byte| byte.is_ascii_digit());
    let title = if is_count && !stem.contains(" - ") { String::new() } else { found.title };
    Reading::Problem { number: found.number, title }
}

/// The number that the name of a file or a folder starts with.
pub fn number_in(name: &str) -> Option<u32> {
    Numbered::of(&plain(name)).map(|name| name.number)
}

/// macOS stores Korean letters in pieces, and BaekjoonHub writes punctuation in its wide form and
/// spaces as U+2005.
pub fn plain(name: &str) -> String {
    let narrow = |character: char| match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    name.nfc().map(narrow).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

impl Numbered {
    fn of(name: &str) -> Option<Self> {
        Self::leading(name).or_else(|| {
            let (title, number) = name.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
            let found = Self::leading(number).filter(|it| it.title.is_empty() && !it.is_year())?;
            Some(Self { title: title.trim().to_owned(), ..found })
        })
    }

    fn leading(name: &str) -> Option<Self> {
        // Three digits tell the number from a tier, as in `G4_9663`.
        let start = name.as_bytes().windows(3).position(|it| it.iter().all(u8::is_ascii_digit))?;
        let (before, rest) = name.split_at(start);
        let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = digits.parse().ok().filter(|number| NUMBERS.contains(number))?;
        let is_marked = words(before).next().is_some() || after.starts_with('번');
        let after = after.strip_prefix('번').unwrap_or(after);
        let is_date = YEARS.contains(&number) && is_month_and_day(after);
        let is_prefix = |word: &str| is_in(BOJ, word) || is_in(PREFIXES, word);
        if is_date || after.starts_with(char::is_alphanumeric) || !words(before).all(is_prefix) {
            return None;
        }
        // Codeforces' `1702_A`.
        let title = without_separator(after);
        if title.len() == 1 && !after.contains(' ') && title.starts_with(char::is_alphabetic) {
            return None;
        }
        let until = title.trim_start_matches(['~', ' ']).trim_end_matches([']', ')', '번']);
        let until = until.parse().ok().filter(|until| *until > number && *until <= 100_000);
        let until = until.filter(|_| !after.starts_with(". "));
        let title = if after.contains(' ') { title.to_owned() } else { title.replace('_', " ") };
        Some(Self { number, title, is_marked, until })
    }

    fn is_year(&self) -> bool {
        YEARS.contains(&self.number) && !self.is_marked
    }

    fn is_titled(&self, stem: &str) -> bool {
        let is_start = |rest: &str| stem.len() >= 4 && rest.starts_with(' ') && !self.is_year();
        let rest = self.title.strip_prefix(&stem.replace('_', " "));
        self.until.is_none() && (self.title == stem || rest.is_some_and(is_start))
    }

    /// Whether this folder, as `09000` or `2023` does, may hold the file of problem `number`.
    fn may_hold(&self, number: u32) -> bool {
        let is_near = self.number % 100 <= 1 && (self.number..self.number + 5000).contains(&number);
        let is_round = self.number % 1000 == 0;
        self.number == number || is_near || is_round || self.until.is_some() || self.is_year()
    }

    /// Whether a file in this folder, with no number of its own, solves the folder's problem.
    fn owns(&self, stem: &str) -> bool {
        let is_bare = self.title.is_empty() && !self.is_marked;
        let is_try = stem.len() >= 6 && stem.bytes().all(|byte| byte.is_ascii_digit());
        let is_plain =
            is_try || is_in(PLAIN_STEMS, stem.trim_end_matches(|c: char| !c.is_alphabetic()));
        match () {
            () if self.until.is_some() || self.title.starts_with('~') => false,
            () if is_in(HELPER_STEMS, stem) => false,
            () if self.is_year() => is_bare && is_plain,
            // `1702/a.rs` and `1234/1.rs` are a contest's, and `09000/notes.rs` is a shelf's.
            () if is_bare => is_plain || self.number % 100 != 0 && stem.len() > 2,
            () => true,
        }
    }
}

fn without_separator(text: &str) -> &str {
    let text = text.trim_start_matches([']', ')']).trim();
    // Only one goes, since a title may start with a sign: `2089 - -2진수`.
    text.strip_prefix(['-', '_', '.', ':', ',']).unwrap_or(text).trim_start_matches([' ', '_'])
}

fn is_month_and_day(text: &str) -> bool {
    matches!(text.as_bytes(), [b'-' | b'_' | b'.', b'0' | b'1', b'0'..=b'9', ..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(path: &str) -> Reading {
        let mut folders = Vec::from_iter(path.split('/'));
        let stem = folders.pop().unwrap();
        read("old", &folders, stem, |_| false)
    }

    #[test]
    fn the_usual_layouts_give_the_number_and_the_title() {
        for (path, number, title) in [
            ("09000/9663 - N-Queen", 9663, "N-Queen"),
            ("12000/12100 - 2048 (Easy)", 12100, "2048 (Easy)"),
            ("02000/2089 - -2 Base", 2089, "-2 Base"),
            ("26000/26257 - std_shared_ptr", 26257, "std_shared_ptr"),
            ("01000/1234 - 5678", 1234, "5678"),
            ("src/bin/p07569", 7569, ""),
            ("5001 ~ 10000/5597", 5597, ""),
            ("5001 ~ 10000/5001", 5001, ""),
            ("5001 ~ 10000/10000", 10000, ""),
            ("1000-1999/1999", 1999, ""),
            ("1000/1032-2", 1032, ""),
            ("2023/1000", 1000, ""),
            ("01003_fibonacci", 1003, "fibonacci"),
            ("02193_2_friendly_number", 2193, "2 friendly number"),
            ("백준/Gold/9663.\u{2005}N－Queen/N－Queen", 9663, "N-Queen"),
            (
                "백준/Gold/12100.\u{2005}2048\u{2005}（Easy）/2048\u{2005}（Easy）",
                12100,
                "2048 (Easy)",
            ),
            ("백준/Gold/1234.\u{2005}5678/5678", 1234, "5678"),
            ("백준/Gold/2023.\u{2005}신기한\u{2005}소수/신기한\u{2005}소수", 2023, "신기한 소수"),
            ("백준/Gold/19535.\u{2005}ㄷㄷㄷㅈ/ㄷㄷㄷㅈ", 19535, "ㄷㄷㄷㅈ"),
            ("boj-and-codeforces/1234. Euler/fast", 1234, "Euler"),
            ("12100_2048_easy/2048", 12100, "2048 easy"),
            ("_10845/src/main", 10845, ""),
            ("1000/main", 1000, ""),
            ("9663/naive", 9663, ""),
            ("9663/71234567", 9663, ""),
            ("[BOJ] 9663번 N-Queen", 9663, "N-Queen"),
            ("Silver/4300/세 배", 4300, ""),
            ("Gold IV/14323/4096 놀이", 14323, ""),
            ("Gold/1000/1005 ACM Craft", 1005, "ACM Craft"),
            ("problems/9663/sources/71234567", 9663, ""),
            ("G4_9663", 9663, ""),
            ("N-Queen (9663)", 9663, "N-Queen"),
        ] {
            assert_eq!(reading(path), Reading::Problem { number, title: title.into() }, "{path}");
        }
    }

    #[test]
    fn a_doubtful_path_gives_no_problem() {
        let in_pieces: String = "프로그래머스/1/12906. 숫자/숫자".nfd().collect();
        let paths = "L10/10-1|09000/template|09000/notes|5001 ~ 10000/main|1000번대/main|2023/day01|\
                     2023 ICPC/main|2023-01-05|20230105|aoc2023|game_2048|1702A|1702_a|1702/a|\
                     contest/1234/1|9663/gen|15649_15650|12100/2048|leetcode/src/bin/1234|\
                     SWEA/D2/1204.\u{2005}a/a|0999|ICPC (2023)|";
        for path in paths.split('|').chain([&*in_pieces]) {
            assert!(!matches!(reading(path), Reading::Problem { .. }), "{path}");
        }
        assert_eq!(read("old", &["1000"], "main", |_| true), Reading::Nothing);
        assert_eq!(read("timus", &[], "1000", |_| false), Reading::OtherJudge("timus".into()));
    }

    #[test]
    fn a_number_that_is_read_stands_in_the_path() {
        let pieces = ["9663", "1000", "0", "/", " - ", "_", ".", "p", "번", "(", ")", "～", "main"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let path: String = (0..random.usize(..7)).map(|_| pieces[random.usize(..13)]).collect();
            if let Reading::Problem { number, .. } = reading(&path) {
                assert!(path.contains(&number.to_string()), "{path}");
            }
        }
    }
}
