//! Rust source in, instrumented source out.

pub(crate) mod edits;
mod effects;
pub(crate) mod find;
pub(crate) mod graph;
mod hooks;
pub(crate) mod paste;
mod results;
mod rewrite;
pub(crate) mod searches;
pub(crate) mod walk;

use crate::words::Error;
use edits::Edits;
use find::Program;

/// The parser recurses as deeply as the source nests.
const STACK: usize = 256 << 20;

/// Where a line came from, as `file:line`. Code from nowhere is somebody else's: it is left alone.
pub type Origin<'a> = &'a (dyn Fn(usize) -> Option<String> + Sync);

pub struct Instrumented<T> {
    /// A whole program, with every line of the source on its old number.
    pub text: String,
    /// It gives meaning to the numbers in that program's report.
    pub outline: T,
}

/// Copies a program of one file. `edit` gives the runtime that its edits call, and their outline.
pub(crate) fn copy<T: Send>(
    source: &str,
    origin: Origin<'_>,
    edit: impl FnOnce(&syn::File, &Program, &mut Edits) -> Result<(String, T), Error> + Send,
) -> Result<Instrumented<T>, Error> {
    let source =
        source.strip_prefix("#!/").map_or_else(|| source.to_owned(), |rest| format!("// {rest}"));
    let work = || {
        let file = syn::parse_str(&source).map_err(|error| {
            let line = error.span().start().line;
            Error::Syntax(origin(line).unwrap_or_else(|| line.to_string()), error.to_string())
        })?;
        let (program, mut edits) = (find::program(&file), Edits::default());
        let (runtime, outline) = edit(&file, &program, &mut edits)?;
        // What is put before a statement stands outside its hooks.
        hooks::install(&file, &program, &mut edits)?;
        paste::paste(&file, &runtime, &mut edits);
        Ok(Instrumented { text: edits.apply(&source), outline })
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        let ended = thread.expect("a thread can be started").join();
        ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
