//! The conventions by which a checker or an interactor is called and gives its verdict.

use std::str::FromStr;

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

use crate::Verdict;
use crate::words::Fault;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    /// `INPUT OUTPUT ANSWER`; status 0 is `AC`, 1, 4 and 8 are `WA`, 2 is `PE` and 7 is `PC`.
    Testlib,
    /// `INPUT ANSWER OUTPUT`; status 0 accepts, and any other, or a failed assertion, rejects.
    #[default]
    Boj,
    /// `INPUT ANSWER FEEDBACK_DIR/ < OUTPUT`; status 42 accepts, and 43 rejects.
    Kattis,
    /// As testcase.ac calls a checker: like `Testlib`, but the output and the answer lose the spaces
    /// at the end of each line and the last line break, and status 2 is `WA` too.
    Archive,
}

impl FromStr for Protocol {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        serde_json::from_value(text.into()).context(Fault::UnknownProtocol)
    }
}

impl Protocol {
    /// An archive's checker takes its arguments as testlib's do.
    pub fn name(self) -> &'static str {
        match self {
            Self::Testlib | Self::Archive => "testlib",
            Self::Boj => "boj",
            Self::Kattis => "kattis",
        }
    }

    /// The verdict, and the score if `stderr` gives one.
    pub(crate) fn read(self, status: i32, stderr: &str) -> (Verdict, Option<f64>) {
        // BOJ's checkers are often written on testlib, so its words count under `boj` too.
        let said = stderr.lines().rev().find_map(Said::in_line);
        let verdict = match (self, status, said) {
            (Self::Kattis, 42, _) => Verdict::Ac,
            (Self::Kattis, 43, _) => Verdict::Wa,
            (Self::Kattis, ..) => Verdict::Je,
            // `_pc(n)` exits with n, or with n and a base, so its status could be any verdict's.
            (_, _, Some(Said::Partial(score))) => return (Verdict::Pc, Some(score)),
            (_, 7, Some(Said::Points(score))) => return (Verdict::Pc, score),
            (_, 0, _) => Verdict::Ac,
            (Self::Archive, 2, _) | (_, 2, Some(Said::WrongToken)) => Verdict::Wa,
            (Self::Boj, 2, Some(Said::WrongFormat)) | (Self::Testlib, 2, _) => Verdict::Pe,
            (Self::Boj, 3, Some(Said::Fail)) => Verdict::Je,
            (Self::Boj, ..) | (_, 1 | 4 | 8, _) => Verdict::Wa,
            (_, 7, _) => Verdict::Pc,
            _ => Verdict::Je,
        };
        (verdict, None)
    }
}

/// The words with which testlib starts its last message.
#[derive(Clone, Copy)]
enum Said {
    OkOrWrong,
    WrongFormat,
    /// testlib calls it a wrong format too when a token is missing, extra or of another kind.
    WrongToken,
    Fail,
    Points(Option<f64>),
    Partial(f64),
}

const TOKEN_FAULTS: [&str; 4] = ["Unexpected end", "Unexpected EOF", ", but ", "Extra information"];

impl Said {
    fn in_line(line: &str) -> Option<Self> {
        let starts = |words: &str| line.starts_with(words);
        let number = |text: &str| text.parse().ok().filter(|score: &f64| score.is_finite());
        if starts("ok ") || starts("wrong answer") || starts("unexpected eof") {
            Some(Self::OkOrWrong)
        } else if let Some(rest) = line.strip_prefix("wrong output format") {
            let is_token = TOKEN_FAULTS.iter().any(|words| rest.contains(words));
            Some(if is_token { Self::WrongToken } else { Self::WrongFormat })
        } else if starts("FAIL") {
            Some(Self::Fail)
        } else if let Some(rest) = line.strip_prefix("points ") {
            Some(Self::Points(rest.split_whitespace().next().and_then(number)))
        } else {
            // The checker's own debugging output may have left the line open.
            number(line.split_once("partially correct (")?.1.split_once(')')?.0).map(Self::Partial)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn testlibs_last_words_decide_a_partial_score() {
        for protocol in [Protocol::Testlib, Protocol::Boj] {
            for (status, stderr, verdict, score) in [
                (0, "partially correct (0) none\n", Verdict::Pc, Some(0.0)),
                (1, "ok so far\npartially correct (1) \n", Verdict::Pc, Some(1.0)),
                (3, "n=5 partially correct (3) a\nb\n", Verdict::Pc, Some(3.0)),
                (66, "partially correct (16) \n", Verdict::Pc, Some(16.0)),
                (7, "points 0.25 close\n", Verdict::Pc, Some(0.25)),
                (7, "points points_info=a\n", Verdict::Pc, None),
                (0, "points 3 are collinear\n", Verdict::Ac, None),
                (1, "wrong answer got partially correct (9)\n", Verdict::Wa, None),
                (2, "reading\nwrong output format x\n", Verdict::Pe, None),
                (2, "wrong output format Unexpected end of file - int32\n", Verdict::Wa, None),
                (2, "wrong output format Expected integer, but \"a\" found\n", Verdict::Wa, None),
                (2, "wrong output format Extra information in the output\n", Verdict::Wa, None),
                (3, "reading\nFAIL x\n", Verdict::Je, None),
            ] {
                assert_eq!(protocol.read(status, stderr), (verdict, score), "{stderr}");
            }
        }
        assert_eq!(Protocol::Boj.read(7, "").0, Verdict::Wa);
        assert_eq!(Protocol::Testlib.read(7, "").0, Verdict::Pc);
    }
}
