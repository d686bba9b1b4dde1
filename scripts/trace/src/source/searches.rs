//! Makes the copy that counts its recursive calls.

use syn::visit::Visit;

use super::edits::Edits;
use super::effects::{DependsOn, Items};
use super::find::{self, Program};
use super::graph::{Graph, Member};
use super::rewrite::{self, Position};
use super::{Instrumented, Origin, paste, results};
use crate::model::{Function, Outline, Parameter, Purpose, Search};
use crate::words::{Error, Unseen};

const BACKTRACK: &str = "backtrack";
/// Types that say whether something was found.
const VERDICTS: [&str; 4] = ["bool", "Option", "Result", "ControlFlow"];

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
    pub origin: Origin<'a>,
}

/// Instruments a program of one file.
pub fn instrument(source: &str, options: Options<'_>) -> Result<Instrumented<Outline>, Error> {
    super::copy(source, options.origin, |file: &syn::File, program: &Program, edits: &mut Edits| {
        let (outline, choices) = (Outline::default(), vec!["item".to_owned()]);
        let mut it = Searches { program, options, edits, outline, choices, facts: String::new() };
        it.add_all(file)?;
        let runtime = paste::runtime!("runtime": "call", "keys", "prefixes", "repeats", "track", "tree", "values");
        let facts = format!("const SEARCHES: &[(DependsOn, &[&str])] = &[{}];", it.facts);
        Ok((format!("{runtime}{facts} const CHOICES: &[&str] = &{:?};", it.choices), it.outline))
    })
}

fn is_in_shared(function: &find::Function, modules: &[&str]) -> bool {
    matches!(&function.scope[..], [shared, module, ..] if shared == "shared" && modules.contains(&&**module))
}

/// Reading a tuple is recursive too, but it is nobody's search.
fn is_plumbing(function: &find::Function) -> bool {
    is_in_shared(function, &["input", "output", "lean", "proconio", BACKTRACK])
}

fn describe(function: &find::Function, origin: Origin<'_>) -> Function {
    let path = function.scope.iter().chain(&function.owner).chain([&function.name]);
    Function {
        name: function.name.clone(),
        path: path.map(String::as_str).collect::<Vec<&str>>().join("::"),
        place: origin(function.line()).unwrap_or_default(),
        ..Function::default()
    }
}

struct Searches<'a> {
    program: &'a Program,
    options: Options<'a>,
    edits: &'a mut Edits,
    outline: Outline,
    /// The runtime's `CHOICES`, and the entries of its `SEARCHES`.
    choices: Vec<String>,
    facts: String,
}

impl Searches<'_> {
    fn add_all(&mut self, file: &syn::File) -> Result<(), Error> {
        let (program, Options { detail, function, origin }) = (self.program, self.options);
        let is_named =
            |it: &find::Function| function.is_some_and(|name| describe(it, origin).is_named(name));
        let is_seen = |it: &find::Function| origin(it.line()).is_some();
        let (all, mut items) = (Graph::new(program, is_seen), Items::default());
        items.visit_file(file);
        let cycles = Graph::new(program, |it| is_seen(it) && !is_plumbing(it)).cycles(is_named);
        for cycle in &cycles {
            let members = Vec::from_iter(cycle.iter().map(|it: &Member<'_>| it.function));
            if function.is_none() || members.iter().copied().any(is_named) {
                self.add_cycle(cycle, items.depends(&members, &all.reached(&cycle[0])));
            }
        }
        if function.is_none_or(|name| name == BACKTRACK) && detail != Detail::CountsOnly {
            self.add_backtrack();
        }
        let Outline { searches, unseen } = &mut self.outline;
        if let Some(name) = function.filter(|_| searches.is_empty() && unseen.is_empty()) {
            let members = cycles.iter().flatten().filter(|member| member.is_certain);
            let recursive = Vec::from_iter(members.map(|member| member.function.name.clone()));
            return Err(match recursive.is_empty() {
                true => Error::NoFunction(name.to_owned()),
                false => Error::NotAmong(name.to_owned(), recursive),
            });
        }
        let place = |line: &usize| origin(*line);
        unseen.extend(program.recursive_closures.iter().filter_map(place).map(Unseen::Closure));
        unseen.extend(program.recursive_templates.iter().filter_map(place).map(Unseen::Macro));
        unseen.extend((detail == Detail::CountsOnly).then_some(Unseen::Values));
        unseen.dedup();
        Ok(())
    }

    /// `best` are the names of its "best so far" variables.
    fn add(&mut self, search: Search, depends: DependsOn, best: &[String]) {
        self.facts += &format!("(DependsOn::{depends:?}, &{best:?}),");
        self.outline.searches.push(Search { id: self.outline.searches.len(), ..search });
    }

    /// If not, a note says why.
    fn can_trace(&mut self, member: &Member<'_>) -> bool {
        let signature = &member.function.signature;
        let unseen = match (signature.asyncness, signature.constness) {
            (Some(_), _) => Unseen::Async,
            (_, Some(_)) if self.options.detail != Detail::Full => Unseen::Const,
            _ => return true,
        };
        let place = describe(member.function, self.options.origin).place;
        self.outline.unseen.extend(member.is_certain.then(|| unseen(place)));
        false
    }

    fn add_cycle(&mut self, cycle: &[Member<'_>], depends: DependsOn) {
        let members = Vec::from_iter(cycle.iter().filter(|it: &&Member<'_>| self.can_trace(it)));
        let (search, width) = (self.outline.searches.len(), members.len());
        let is_detailed = self.options.detail != Detail::CountsOnly;
        let (mut found, mut best) = (Search::default(), Vec::new());
        for (index, member) in members.into_iter().enumerate() {
            let Member { function, is_certain, .. } = *member;
            let parameters = if is_detailed { rewrite::parameters(function) } else { Vec::new() };
            rewrite::count(function, Position { search, width, index }, &parameters, self.edits);
            if is_detailed {
                let kind = rewrite::value_type(function);
                kind.iter().for_each(|kind| rewrite::show_value(function, kind, self.edits));
                let has_loop = rewrite::choices(member, search, &mut self.choices, self.edits);
                let inputs = parameters.iter().filter(|parameter| !parameter.is_mutable).count();
                let has_choices = has_loop || member.calls.len() > 1 && inputs > 1;
                let is_search = match &kind {
                    None => results::mark(member, search, &mut best, self.edits),
                    Some(kind) => kind.split(' ').any(|word| VERDICTS.contains(&word)),
                };
                found.purpose = found.purpose.max(match kind {
                    _ if is_search => Purpose::Search,
                    Some(_) if !has_choices => Purpose::Computation,
                    _ => Purpose::Counting,
                });
            }
            let function = describe(function, self.options.origin);
            found.functions.push(Function { parameters, is_certain, ..function });
        }
        if width > 0 {
            self.add(found, if is_detailed { depends } else { DependsOn::ChangingState }, &best);
        }
    }

    fn add_backtrack(&mut self) {
        let functions = self.program.functions.iter().filter(|it| is_in_shared(it, &[BACKTRACK]));
        let Some(walk) = functions.clone().find(|it| it.name == "walk") else { return };
        functions.for_each(|it| rewrite::backtrack(it, self.outline.searches.len(), self.edits));
        let chosen = Parameter { name: "chosen".to_owned(), is_mutable: true, is_reference: true };
        let functions = vec![Function {
            name: BACKTRACK.to_owned(),
            path: "shared::backtrack".to_owned(),
            parameters: vec![chosen],
            is_certain: true,
            ..describe(walk, self.options.origin)
        }];
        let search = Search { functions, purpose: Purpose::Search, ..Search::default() };
        self.add(search, DependsOn::ChangingState, &[]);
    }
}
