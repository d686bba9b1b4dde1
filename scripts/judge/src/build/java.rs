//! Java names a file after its public class and starts a class by name, so both must be found.

#[derive(Debug, PartialEq)]
pub(super) struct Names {
    /// The stem that javac demands of the file.
    pub file: String,
    /// The class that has `main`, with its package.
    pub main_class: String,
}

pub(super) fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut package, mut public_type, mut mains) = (String::new(), None, Vec::new());
    // For each open brace, the type whose body it starts.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public) = (None, false);
    for at in 0..tokens.len() {
        match tokens[at..] {
            ["package", ..] => {
                package =
                    tokens[at + 1..].iter().copied().take_while(|&token| token != ";").collect();
                package.push('.');
            }
            ["public", ..] if scopes.is_empty() => is_public = true,
            ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                if name.starts_with(is_in_word) =>
            {
                declared = Some(name);
                if std::mem::take(&mut is_public) {
                    public_type = public_type.or(declared);
                }
            }
            ["{", ..] => scopes.push(declared.take()),
            ["}", ..] => _ = scopes.pop(),
            ["void", "main", "(", ..] if !scopes.is_empty() => {
                mains.extend(scopes.iter().copied().collect::<Option<Vec<&str>>>());
            }
            _ => {}
        }
    }
    let file = public_type.unwrap_or("Main");
    let main = mains.iter().find(|path| **path == [file]).or(mains.first());
    let main_class = package + &main.map_or_else(|| file.to_owned(), |path| path.join("$"));
    Names { file: file.to_owned(), main_class }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Words and punctuation, without comments and literals.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.into_iter().find(|(open, _)| rest.starts_with(open)) {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let word = rest.find(|character| !is_in_word(character)).unwrap_or(rest.len());
        let (token, later) = rest.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        rest = later;
    }
    tokens
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.chars();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(close) {
            return rest;
        }
        match characters.next() {
            None => return "",
            Some('\\') if has_escapes => _ = characters.next(),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_main_class_are_found() {
        let main = "public static void main(String[] a) { Object o = int.class; }";
        for (source, file, main_class) in [
            ("class A {} class B { MAIN }", "Main", "B"),
            ("package a.b; public final class 풀이 { MAIN }", "풀이", "a.b.풀이"),
            ("class A { MAIN } public class B { MAIN }", "B", "B"),
            ("public class A { public static class B { MAIN } }", "A", "A$B"),
            ("// public class X\n/* class Y { */ public record Z() { MAIN }", "Z", "Z"),
            (r#"class A { char c = '{'; String s = "\"}"; } class B { MAIN }"#, "Main", "B"),
            ("void main() {} } \"", "Main", "Main"),
        ] {
            let found = names(&source.replace("MAIN", main));
            assert_eq!(found, Names { file: file.into(), main_class: main_class.into() });
        }
    }
}
