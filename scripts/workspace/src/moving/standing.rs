//! How an old try fared on the judge, as a backup records it or as its path says.

use std::path::Path;

use serde_json::Value;

use super::path::plain;
use super::source::{self, Legacy};

/// In lower case, without spaces or signs.
const ACCEPTED: &str = "ac accepted correct 맞았습니다 정답 성공";
const REJECTED: &str = "wa tle mle ole re rte ce pe wrong wronganswer fail failed unsolved \
                        timelimitexceeded memorylimitexceeded outputlimitexceeded runtimeerror \
                        compileerror compilationerror presentationerror 틀렸습니다 틀림 오답 실패 \
                        시간초과 메모리초과 출력초과 런타임에러 컴파일에러 출력형식이잘못되었습니다";

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Accepted,
    Unknown,
    /// A word in its path says that it failed, but that word may be the problem's title.
    Doubtful,
    Rejected,
}

/// `name` is the path of `file` in the old folder.
pub fn standing(file: &Path, name: &str) -> Standing {
    let id = file.file_stem().unwrap_or_default().to_string_lossy();
    let json = |path: &Path| serde_json::from_str(&source::read(path, Legacy::Refuse).ok()?).ok();
    let listed = || row_of(&id, &json(&file.parent()?.with_file_name("submissions.json"))?);
    let record: Option<Value> = json(&file.with_extension("json")).or_else(listed);
    let fields: Vec<&Value> = match &record {
        Some(Value::Array(row)) => row.iter().collect(),
        Some(record) => {
            ["result", "verdict", "status"].iter().flat_map(|it| record.get(it)).collect()
        }
        None => Vec::new(),
    };
    // BOJ adds a cause: `런타임 에러 (IndexError)`.
    let recorded = fields.iter().find_map(|it| meaning(it.as_str()?.split('(').next()?));
    let by_word = || match plain(name).rsplit(['/', '_', '-', '.', '(', '[']).find_map(meaning)? {
        Standing::Rejected => Some(Standing::Doubtful),
        standing => Some(standing),
    };
    recorded.or_else(by_word).unwrap_or(Standing::Unknown)
}

/// The row of a table of submissions that has `id` as a field.
fn row_of(id: &str, table: &Value) -> Option<Value> {
    let fields: Vec<&Value> = match table {
        Value::Array(fields) => fields.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => return None,
    };
    let is_id =
        |it: &&Value| it.as_str() == Some(id) || it.is_u64() && it.as_u64() == id.parse().ok();
    if fields.iter().any(is_id) {
        return Some(table.clone());
    }
    fields.into_iter().find_map(|inner| row_of(id, inner))
}

fn meaning(text: &str) -> Option<Standing> {
    let word = String::from_iter(text.chars().filter(|it| it.is_alphabetic())).to_lowercase();
    let lists = [(ACCEPTED, Standing::Accepted), (REJECTED, Standing::Rejected)];
    lists.into_iter().find(|(list, _)| list.split(' ').any(|it| it == word)).map(|(_, it)| it)
}
