//! Tells from a file's path whether it is an input or an answer, and what its twin is called.

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "입력"];
const ANSWER_WORDS: [&str; 10] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "sol", "출력", "정답"];
/// These count as extensions only. Polygon's answers end in `.a`.
const ANSWER_EXTENSIONS: [&str; 4] = ["a", "ok", "exp", "res"];
/// These count at either end of a longer word too, as in `sampleInput1` and `inputA`.
const LONG_WORDS: [&str; 6] = ["input", "output", "answer", "입력", "출력", "정답"];
const ARCHIVES: [&str; 12] =
    ["zip", "7z", "rar", "tar", "gz", "tgz", "xz", "bz2", "zst", "egg", "alz", "kpp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `NAME.in`, `NAME.out` or `NAME.ans`, directly in the folder. A fault in these is an error.
    Plain(Role),
    /// In a subfolder, or with another extension that gives the role.
    ByExtension(Role),
    /// A word in its name or its folder's gives the role.
    ByWord(Role),
    /// Text with no role, which is an input if an answer has its name.
    Data,
    /// It may hold cases.
    Packed,
    /// A case that was renamed, as `1.in.old` is.
    Suspect,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub kind: Kind,
    /// The path without the extension that gives the role. An input's is the name of its case.
    pub name: String,
    /// The words and numbers of the path, in lower case, without those that give a role.
    pub twin_key: String,
    /// Whether the name leaves no doubt that the file is half of a case. `input.txt` may be
    /// somebody's scratch file, and `a.out` or `main.res` may come from a compiler.
    pub is_meant: bool,
}

impl Layout {
    /// `path` counts from the folder of cases, and has `/` between its parts.
    pub fn of(path: &str) -> Self {
        // Notepad appends `.txt` unasked.
        let mut name = path;
        while let Some((start, _)) = split_extension(name).filter(|(_, end)| end == "txt") {
            name = start;
        }
        let split = split_extension(name);
        let by_extension = split.as_ref().and_then(|(start, end)| {
            let is_answer = ANSWER_EXTENSIONS.contains(&&**end);
            Some((*start, role_of(end).or(is_answer.then_some(Role::Answer))?))
        });
        let extension = split.as_ref().map_or("", |(_, end)| end);
        let (name, kind) = match by_extension {
            Some((start, role)) => {
                let is_plain = ["in", "out", "ans"].contains(&extension)
                    && !path.contains('/')
                    && ["", ".txt"].contains(&&path[name.len()..]);
                (start, if is_plain { Kind::Plain(role) } else { Kind::ByExtension(role) })
            }
            None => (name, kind_by_words(name, extension)),
        };
        let file = name.rsplit('/').next().unwrap_or_default();
        let is_meant = match kind {
            Kind::Plain(_) => true,
            Kind::ByExtension(_) | Kind::ByWord(_) if file.contains(char::is_numeric) => true,
            Kind::ByExtension(_) if (file, extension) == ("a", "out") => false,
            Kind::ByExtension(_) => ["in", "inp", "out", "ans"].contains(&extension),
            Kind::ByWord(_) => name.contains('/'),
            Kind::Data => name.contains('/') && file.chars().all(char::is_numeric),
            _ => false,
        };
        Self { kind, name: name.to_owned(), twin_key: twin_key(name), is_meant }
    }

    pub fn role(&self) -> Option<Role> {
        match self.kind {
            Kind::Plain(role) | Kind::ByExtension(role) | Kind::ByWord(role) => Some(role),
            _ => None,
        }
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.kind, Kind::Plain(_))
    }

    /// Whether it deserves a word when it ends up in no case.
    pub fn looks_like_a_case(&self) -> bool {
        let file = self.name.rsplit('/').next().unwrap_or_default();
        match self.kind {
            Kind::Data => file.contains(|it: char| it.is_ascii_digit()),
            kind => kind != Kind::Other,
        }
    }
}

/// Whether a package keeps in this folder, named from `data/`, what tests its own programs or is
/// shown in its statement.
pub fn is_not_for_solutions(folder: &str) -> bool {
    let named = ["bad", "fuzz", "testing_tool_test", "sample/statement", "sample/download"];
    named.contains(&folder) || folder.starts_with("invalid") || folder.starts_with("valid_")
}

pub(super) fn twin_key(name: &str) -> String {
    let name = name.to_lowercase();
    let parts = name.strip_suffix(".dat").unwrap_or(&name).split('/').map(|part| read(part).1);
    Vec::from_iter(parts.filter(|rest| !rest.is_empty())).join("/")
}

fn split_extension(path: &str) -> Option<(&str, String)> {
    let (start, end) = path.rsplit_once('.').filter(|(_, end)| !end.contains('/'))?;
    Some((start, end.to_lowercase()))
}

fn role_of(word: &str) -> Option<Role> {
    let is_answer = ANSWER_WORDS.contains(&word);
    INPUT_WORDS.contains(&word).then_some(Role::Input).or(is_answer.then_some(Role::Answer))
}

fn kind_by_words(name: &str, extension: &str) -> Kind {
    let name = name.to_lowercase();
    let mut parts = name.rsplit('/');
    let file = parts.next().unwrap_or_default();
    let is_text =
        ["", "dat"].contains(&extension) || extension.starts_with(|it: char| it.is_ascii_digit());
    if !is_text && !ARCHIVES.contains(&extension) {
        let is_marker = ["unchecked", "any-spacing"].contains(&extension);
        let was_a_case = [".in.", ".out.", ".ans."].iter().any(|inner| file.contains(inner));
        return if was_a_case && !is_marker { Kind::Suspect } else { Kind::Other };
    }
    if ARCHIVES.contains(&extension) {
        return Kind::Packed;
    }
    if ["readme", "license"].contains(&file) {
        return Kind::Other;
    }
    // `in/no_answer.txt` is an input.
    let role = (parts.clone().find_map(role_of))
        .or_else(|| read(file).0)
        .or_else(|| parts.find_map(|folder| read(folder).0));
    role.map_or(Kind::Data, Kind::ByWord)
}

/// The role that the words of one part of a path give, and its other words and numbers.
fn read(part: &str) -> (Option<Role>, String) {
    // USACO's older data is `I.1` with `O.1`.
    match part.split_once('.') {
        Some(("i", number)) => return (Some(Role::Input), number.to_owned()),
        Some(("o", number)) => return (Some(Role::Answer), number.to_owned()),
        _ => {}
    }
    let letters = Vec::from_iter(part.chars());
    let class = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
    let runs = letters.chunk_by(|a, b| class(a) == class(b)).filter(|run| run[0].is_alphanumeric());
    let (mut role, mut rest) = (None, Vec::new());
    for run in runs.map(String::from_iter) {
        let split =
            |word: &&'static str| Some((*word, run.strip_suffix(word).or(run.strip_prefix(word))?));
        let long = LONG_WORDS.iter().find_map(split).filter(|_| role_of(&run).is_none());
        let (word, start) = long.unwrap_or((&run, ""));
        role = role_of(word).or(role);
        let kept = if role_of(word).is_some() { start } else { &run };
        if !kept.is_empty() && role_of(kept).is_none() {
            rest.push(kept.to_owned());
        }
    }
    (role, rest.join("-"))
}
