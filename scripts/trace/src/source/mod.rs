//! Rust source in, instrumented source out.

pub(crate) mod edits;
mod effects;
pub(crate) mod find;
pub(crate) mod graph;
pub(crate) mod hooks;
pub(crate) mod paste;
mod results;
mod rewrite;
pub(crate) mod walk;

use syn::visit::Visit;

use crate::model::{Definition, Error, Function, Outline, Parameter, Purpose, Unseen};
use edits::Edits;
use effects::{Depends, Items};
use find::Program;
use graph::Member;
use rewrite::{Choices, Position};

/// The parser recurses as deeply as the source nests.
const STACK: usize = 256 << 20;

const RUNTIME: [(&str, &str); 9] = [
    ("call", include_str!("../runtime/call.rs")),
    ("hooks", include_str!("../runtime/hooks.rs")),
    ("keys", include_str!("../runtime/keys.rs")),
    ("prefixes", include_str!("../runtime/prefixes.rs")),
    ("repeats", include_str!("../runtime/repeats.rs")),
    ("session", include_str!("../runtime/session.rs")),
    ("track", include_str!("../runtime/track.rs")),
    ("tree", include_str!("../runtime/tree.rs")),
    ("values", include_str!("../runtime/values.rs")),
];

/// How much to instrument. If a copy does not compile, the next may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// A `const fn` stays as it is, since it may be needed at compile time.
    NoConst,
    /// Nor are arguments and results looked at.
    CountsOnly,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Full, Self::NoConst, Self::CountsOnly];
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub detail: Detail,
    /// Trace only this function and those that it recurses with.
    pub function: Option<&'a str>,
    /// Where a line came from, as `file:line`. Code from nowhere is somebody else's: it is left alone.
    pub origin: &'a (dyn Fn(usize) -> Option<String> + Sync),
}

pub struct Instrumented {
    /// A whole program, with every line of the source on its old number.
    pub text: String,
    pub outline: Outline,
}

/// Instruments a program of one file.
pub fn instrument(source: &str, options: Options<'_>) -> Result<Instrumented, Error> {
    with_syntax(source, options.origin, |source, file| instrument_file(source, file, options))
}

/// Gives `work` the text that was parsed, and its syntax tree.
pub(crate) fn with_syntax<T: Send>(
    source: &str,
    origin: &(dyn Fn(usize) -> Option<String> + Sync),
    work: impl FnOnce(&str, &syn::File) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let source =
        source.strip_prefix("#!/").map_or_else(|| source.to_owned(), |rest| format!("// {rest}"));
    let parse = || {
        let file = syn::parse_str(&source).map_err(|error| {
            let line = error.span().start().line;
            let place = origin(line).unwrap_or_else(|| line.to_string());
            Error::Syntax { place, cause: error.to_string() }
        })?;
        work(&source, &file)
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, parse);
        let ended = thread.expect("a thread can be started").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn instrument_file(
    source: &str,
    file: &syn::File,
    options: Options<'_>,
) -> Result<Instrumented, Error> {
    let program = find::program(file);
    let mut edits = Edits::default();
    hooks::install(file, "trace", &mut edits)?;

    let mut outline = Outline { choices: vec!["item".to_owned()], ..Outline::default() };
    let is_named = |function: &find::Function| {
        options.function.is_some_and(|name| describe(function, options).is_named(name))
    };
    let is_users = |it: &find::Function| (options.origin)(it.line()).is_some() && !is_plumbing(it);
    let (mut items, mut depends) = (Items::default(), Vec::new());
    items.visit_file(file);
    for cycle in graph::cycles(&program, is_users, is_named) {
        let members: Vec<&find::Function> =
            cycle.iter().map(|it| &program.functions[it.function]).collect();
        if options.function.is_none() || members.iter().copied().any(is_named) {
            add_search(&program, &cycle, options, &mut outline, &mut edits);
            let reached =
                graph::reached(&program, |it| (options.origin)(it.line()).is_some(), &cycle);
            let found = match options.detail {
                Detail::CountsOnly => Depends::OnChangingState,
                _ => items.depends(&members, &reached),
            };
            depends.resize(outline.searches.len(), found);
        }
    }
    if options.function.is_none_or(|name| name == BACKTRACK) {
        add_backtrack(&program, options, &mut outline, &mut edits);
    }
    if let Some(name) =
        options.function.filter(|_| outline.searches.is_empty() && outline.unseen.is_empty())
    {
        let cycles = graph::cycles(&program, is_users, |_| false);
        let members = cycles.iter().flatten().filter(|member| member.is_certain);
        let recursive = members.map(|it| program.functions[it.function].name.clone()).collect();
        return Err(Error::NoFunction { name: name.to_owned(), recursive });
    }
    let place = |line: &usize| (options.origin)(*line);
    outline.unseen.extend(program.recursive_closures.iter().filter_map(place).map(Unseen::Closure));
    outline.unseen.extend(program.recursive_templates.iter().filter_map(place).map(Unseen::Macro));
    outline.unseen.extend((options.detail == Detail::CountsOnly).then_some(Unseen::Values));
    outline.unseen.dedup();

    depends.resize(outline.searches.len(), Depends::OnChangingState);
    let list: String = depends.iter().map(|it| format!("Depends::{it:?},")).collect();
    let root =
        include_str!("../runtime/mod.rs").replace("[Depends::OnArguments]", &format!("[{list}]"));
    paste::runtime(file, "trace", &root, &RUNTIME, &mut edits);
    Ok(Instrumented { text: edits.apply(source), outline })
}

const BACKTRACK: &str = "backtrack";
/// Types that say whether something was found.
const VERDICTS: [&str; 4] = ["bool", "Option", "Result", "ControlFlow"];

fn is_in_shared(function: &find::Function, modules: &[&str]) -> bool {
    matches!(&function.scope[..], [shared, module, ..] if shared == "shared" && modules.contains(&&**module))
}

/// Reading a tuple is recursive too, but it is nobody's search.
fn is_plumbing(function: &find::Function) -> bool {
    is_in_shared(function, &["input", "output", "lean", "proconio", BACKTRACK])
}

fn describe(function: &find::Function, options: Options<'_>) -> Function {
    let path = function.scope.iter().chain(&function.owner).chain([&function.name]);
    Function {
        name: function.name.clone(),
        path: path.map(String::as_str).collect::<Vec<&str>>().join("::"),
        place: (options.origin)(function.line()).unwrap_or_default(),
        ..Function::default()
    }
}

fn add_search(
    program: &Program,
    cycle: &[Member],
    options: Options<'_>,
    outline: &mut Outline,
    edits: &mut Edits,
) {
    let mut members = Vec::new();
    for member in cycle {
        let function = &program.functions[member.function];
        let place = describe(function, options).place;
        let unseen = if function.signature.asyncness.is_some() {
            Unseen::Async(place)
        } else if function.signature.constness.is_some() && options.detail != Detail::Full {
            Unseen::Const(place)
        } else {
            members.push((member, function));
            continue;
        };
        outline.unseen.extend(member.is_certain.then_some(unseen));
    }

    let (search, width) = (outline.searches.len(), members.len());
    let mut found = Definition::default();
    for (index, (member, function)) in members.into_iter().enumerate() {
        if let Some(word) = &function.signature.constness {
            edits.replace(walk::range(word), "");
        }
        let is_detailed = options.detail != Detail::CountsOnly;
        let parameters = if is_detailed { rewrite::parameters(function) } else { Vec::new() };
        rewrite::count(function, Position { search, width, index }, &parameters, edits);
        if is_detailed {
            let (calls, kind) = (&member.calls, rewrite::value_type(function));
            if let Some(kind) = &kind {
                rewrite::show_value(function, kind, edits);
            }
            let names = &mut outline.choices;
            let mut choices = Choices {
                search,
                calls,
                names,
                edits,
                taken: 0,
                is_in_closure: false,
                has_loop: false,
            };
            choices.visit_block(&function.body);
            let inputs = parameters.iter().filter(|parameter| !parameter.is_mutable).count();
            let has_choices = choices.has_loop || calls.len() > 1 && inputs > 1;
            let purpose = match &kind {
                None if results::mark(function, search, calls, &mut found.best, edits) => {
                    Purpose::Search
                }
                Some(kind) if kind.split(' ').any(|word| VERDICTS.contains(&word)) => {
                    Purpose::Search
                }
                Some(_) if !has_choices => Purpose::Computation,
                _ => Purpose::Counting,
            };
            found.purpose = found.purpose.max(purpose);
        }
        let is_certain = member.is_certain;
        found.functions.push(Function { parameters, is_certain, ..describe(function, options) });
    }
    outline.searches.extend((width > 0).then_some(found));
}

fn add_backtrack(
    program: &Program,
    options: Options<'_>,
    outline: &mut Outline,
    edits: &mut Edits,
) {
    let functions = program.functions.iter().filter(|it| is_in_shared(it, &[BACKTRACK]));
    let Some(walk) = functions.clone().find(|function| function.name == "walk") else { return };
    if options.detail == Detail::CountsOnly {
        return;
    }
    functions.for_each(|function| rewrite::backtrack(function, outline.searches.len(), edits));
    let function = Function {
        name: BACKTRACK.to_owned(),
        path: "shared::backtrack".to_owned(),
        parameters: vec![Parameter {
            name: "chosen".to_owned(),
            is_mutable: true,
            is_reference: true,
        }],
        is_certain: true,
        ..describe(walk, options)
    };
    let functions = vec![function];
    outline.searches.push(Definition { functions, best: Vec::new(), purpose: Purpose::Search });
}
