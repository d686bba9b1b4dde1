//! Writes the file: the solution's root on its own lines, its modules, then the libraries.

use std::collections::BTreeSet;
use std::path::Path;

use crate::load::{Crate, Program, SOLUTION, SourceFile};
use crate::minify::minify;

use crate::syntax::item::{ItemKind, items};
use crate::syntax::print::{Printer, Run, Style, join_lines, to_text};
use crate::syntax::{Place, Token, Tokens, each_list_mut};
use crate::{Bundle, Layout, Pruning, lints, notice};

const FIRST_LINE: Option<Place> = Some(Place { file: 0, line: 1 });

/// The file alone. rustc stops at unbalanced delimiters before it misses anything else.
pub fn broken_file(path: &Path, text: &str) -> Bundle {
    let files = vec![SourceFile { path: path.into(), is_local: true, owner: None }];
    let runs = vec![Run { start: 1, place: FIRST_LINE }];
    Bundle { text: text.to_owned(), files, runs, ..Bundle::default() }
}

pub fn assemble(mut program: Program, layout: Layout, pruning: Pruning) -> Bundle {
    let keeps_warnings = pruning == Pruning::Foreign;
    let mut root = program.crates[SOLUTION].root.take().unwrap_or_else(|| Token::verbatim(""));
    let has_libraries =
        !program.support.is_empty() || program.crates.iter().any(|library| library.root.is_some());
    let allowed =
        if has_libraries { lints::allowed_everywhere(root.inner_mut()) } else { BTreeSet::new() };
    if has_libraries && !keeps_warnings && calls_library_for_items(root.inner()) {
        root.inner_mut().insert(0, Token::verbatim("#![allow(dead_code)] "));
    }
    let modules = take_modules(root.inner_mut());
    if layout == Layout::Minified {
        minify(&mut program);
    }
    let mut printer = Printer::default();
    printer.origin(FIRST_LINE);
    printer.tokens(std::slice::from_ref(&root), Style::Exact);
    for module in &modules {
        printer.own_text("\n");
        printer.tokens(module, Style::Exact);
    }
    let style = if layout == Layout::Minified { Style::Minified } else { Style::Commented };
    print_libraries(&mut printer, &program, &allowed, style, keeps_warnings);

    let Printer { text, runs, .. } = printer;
    let (warnings, files) = (program.warnings.into_iter().collect(), program.sources.files);
    Bundle { text, warnings, has_libraries, files, runs, ..Bundle::default() }
}

fn print_libraries(
    printer: &mut Printer,
    program: &Program,
    allowed: &BTreeSet<String>,
    style: Style,
    keeps_warnings: bool,
) {
    let mut needs_mit = false;
    for library @ Crate { package, root, module, .. } in &program.crates {
        let Some(root) = root else { continue };
        let style =
            if style == Style::Commented && !package.is_local { Style::Bare } else { style };
        let heading = notice::heading(package, &mut needs_mit);
        let (style, allowed) = match keeps_warnings && package.is_own() {
            true => (Style::Exact, "unused_attributes".to_owned()),
            false => (style, lints::allowed_in(library, allowed)),
        };
        let condition =
            package.condition.as_ref().map_or_else(String::new, |it| format!("#[cfg({it})]\n"));
        printer
            .own_text(&format!("\n{heading}{condition}#[allow({allowed})]\npub mod {module} {{\n"));
        printer.tokens(root.inner(), style);
        printer.own_text("}\n");
    }
    if !program.support.is_empty() {
        let allowed = Vec::from_iter(allowed.iter().cloned()).join(", ");
        let items = Vec::from_iter(program.support.iter().copied()).join("\n");
        printer.own_text(&format!("\n#[allow({allowed})]\nmod editions {{\n{items}\n}}\n"));
    }
    printer.own_text(&needs_mit.then(notice::footer).unwrap_or_default());
}

/// rustc reports no unused items that another crate's macro made, but now it is the same crate's.
fn calls_library_for_items(module: &[Token]) -> bool {
    items(module).any(|(_, item)| match item.kind {
        ItemKind::Module => calls_library_for_items(item.body().unwrap_or_default()),
        ItemKind::MacroCall => {
            let name = &item.tokens[item.tokens.seek(item.keyword, &["!"]).unwrap_or(1) - 1];
            let is_own = |list: &[Token]| list.reads(0, &["macro_rules", "!", &name.text]);
            !name.is_any(&["thread_local", "derive_readable"]) && !module.windows(3).any(is_own)
        }
        _ => false,
    })
}

/// Takes out the modules that came from other files, so that the root's lines keep their numbers.
/// One that cannot move, because it is nested or lends its macros to the lines below, is put on the
/// line that declares it.
fn take_modules(root: &mut Vec<Token>) -> Vec<Vec<Token>> {
    // Only the braces around a module's file stand in no file themselves.
    let is_file = |tokens: &[Token], at: usize| tokens.is_module(at) && tokens[at].place.is_none();
    let movable = items(root)
        .filter(|(_, item)| is_file(item.tokens, item.tokens.len() - 1) && !item.lends_macros());
    let ranges: Vec<_> = movable.map(|(start, item)| start..start + item.tokens.len()).collect();
    let mut modules = Vec::new();
    for range in ranges.into_iter().rev() {
        let start = range.start;
        let mut module: Vec<Token> = root.drain(range).collect();
        let gap = std::mem::take(&mut module[0].gap);
        let declaration = &module[..module.len() - 1];
        let lines = "\n".repeat(to_text(declaration, Style::Exact).matches('\n').count());
        let name = &declaration[declaration.len() - 1].text;
        let note = Token::verbatim(format!("{lines}/* mod {name} is below */"));
        root.insert(start, note.after(&gap));
        modules.insert(0, module);
    }
    each_list_mut(root, &mut |tokens| {
        for at in 0..tokens.len() {
            if is_file(tokens, at) {
                join_lines(tokens[at].inner_mut());
                tokens[at].set_last_gap(" ");
            }
        }
    });
    modules
}
