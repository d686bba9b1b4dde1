//! The help, and the errors in arguments, in the user's language.
//!
//! Each text of the help gives its Korean after `ko: `, on the same line or on the next. In a line
//! with columns, such as an example with its comment, the Korean stands for the last column.

use std::{env, process};

use anstream::eprintln;
use boj_files::{Locale, localized, printable};
use boj_workspace::Workspace;
use clap::builder::StyledStr;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory, FromArgMatches};

use crate::cli::Cli;
use crate::status::Status;
use crate::terminal::{self, tool};

/// The words that clap adds to the help.
const CLAPS_WORDS: [(&str, &str); 11] = [
    ("Usage:", "사용법:"),
    ("Commands:", "명령:"),
    ("Arguments:", "인자:"),
    ("Options:", "옵션:"),
    ("Examples:", "예:"),
    ("Print help", "도움말을 보여 줍니다"),
    ("Print version", "버전을 보여 줍니다"),
    ("Print this message or the help of the given subcommand(s)", "명령의 도움말을 보여 줍니다"),
    ("[default:", "[기본값:"),
    ("[alias:", "[다른 이름:"),
    ("[possible values:", "[쓸 수 있는 값:"),
];

/// The arguments. If they ask for help or are wrong, it says so and ends the tool.
pub fn parse() -> Cli {
    let parse = || Cli::from_arg_matches(&command().try_get_matches()?);
    parse().unwrap_or_else(|_| {
        // Only now is the language worth a look at the workspace.
        locale().choose();
        parse().unwrap_or_else(|error: clap::Error| exit(&error))
    })
}

/// Every command, with its help in the current language.
pub fn command() -> Command {
    translate(Cli::command())
}

fn locale() -> Locale {
    if env::args_os().any(|argument| argument == "--json") {
        return Locale::English;
    }
    let start = env::current_dir().unwrap_or_default();
    let start = start.join(env::var_os("BOJ_WORKSPACE").unwrap_or_default());
    let workspace = Workspace::find(&start).ok().flatten();
    workspace.and_then(|it: Workspace| it.settings.locale).unwrap_or_else(Locale::of_system)
}

fn translate(mut command: Command) -> Command {
    if let Some(about) = command.get_about().map(in_one_language) {
        command = command.about(about);
    }
    if let Some(examples) = command.get_after_help().map(in_one_language) {
        command = command.after_help(examples);
    }
    let translate_argument = |argument: Arg| match argument.get_help().map(in_one_language) {
        Some(help) => argument.help(help),
        None => argument,
    };
    command.mut_args(translate_argument).mut_subcommands(translate)
}

fn in_one_language(text: &StyledStr) -> String {
    let choose = |line: &str| {
        let Some((english, korean)) = line.split_once(" ko: ") else { return line.to_owned() };
        let columns = english.rfind("  ").map_or("", |gap: usize| &english[..gap + 2]);
        localized(english.to_owned(), format!("{columns}{korean}"))
    };
    Vec::from_iter(text.to_string().replace("\nko: ", " ko: ").lines().map(choose)).join("\n")
}

fn exit(error: &clap::Error) -> ! {
    if Locale::current() == Locale::English {
        error.exit();
    }
    let reword = |text: String, (claps, korean): &(&str, &str)| text.replace(claps, korean);
    let help = CLAPS_WORDS.iter().fold(error.render().ansi().to_string(), reword);
    match error.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            terminal::show(format_args!("{help}"))
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => eprintln!("{}", help.trim_end()),
        _ => _ = terminal::error(&anyhow::anyhow!(in_korean(error))),
    }
    process::exit(if error.use_stderr() { Status::Unable } else { Status::Done } as i32)
}

fn in_korean(error: &clap::Error) -> String {
    use ContextKind as Part;
    let part =
        |kind: Part| error.get(kind).map(|it| printable(&it.to_string())).unwrap_or_default();
    let (argument, value, other) =
        (part(Part::InvalidArg), part(Part::InvalidValue), part(Part::PriorArg));
    let mut text = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            format!("없는 명령입니다: `{}`", part(Part::InvalidSubcommand))
        }
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: `{argument}`"),
        ErrorKind::MissingRequiredArgument => format!("필요한 인자가 없습니다: `{argument}`"),
        ErrorKind::ArgumentConflict if other == argument => {
            format!("한 번만 쓸 수 있습니다: `{argument}`")
        }
        ErrorKind::ArgumentConflict => format!("함께 쓸 수 없습니다: `{argument}`, `{other}`"),
        ErrorKind::InvalidValue if value.is_empty() => format!("`{argument}`에 값이 필요합니다"),
        ErrorKind::InvalidUtf8 => "UTF-8이 아닌 인자가 있습니다".to_owned(),
        _ => format!("`{argument}`에 쓸 수 없는 값입니다: `{value}`"),
    };
    // std and clap explain a bad number in English.
    let cause = std::error::Error::source(error).map(ToString::to_string);
    text.extend(cause.filter(|it: &String| !it.is_ascii()).map(|it: String| format!(". {it}")));
    let nearest = [Part::SuggestedSubcommand, Part::SuggestedArg, Part::SuggestedValue].map(part);
    if let Some(name) = nearest.iter().find(|name: &&String| !name.is_empty()) {
        text += &format!(". 혹시 `{name}`인가요?");
    }
    text + &format!("\n사용법은 `{} help COMMAND` 명령으로 볼 수 있습니다.", tool())
}
