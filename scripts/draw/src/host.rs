//! The second copy of the tool, in which a validator's library runs: it may crash, or never end.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, process, thread};

use anyhow::Result;
use boj_files::{CleanText, write_atomic};
use serde::{Deserialize, Serialize};

use crate::library;
use crate::literals::Literals;
use crate::model::{Bound, Id, Model};
use crate::reading::Reading;
use crate::search::{Knowledge, search};
use crate::session::Session;
use crate::shapes::{self, Shape};

/// `boj --host-validator LIBRARY` validates stdin. With [`ASK`] after that, stdin is a [`Request`].
pub const FLAG: &str = "--host-validator";
pub const ASK: &str = "--ask";
/// What the line of the reply starts with.
pub const REPLY_MARK: &str = "boj-reply ";
const LONGEST_EXAMPLE: u64 = 64 << 10;
const STACK_BYTES: usize = 512 << 20;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub task: Task,
    pub deadly: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// The source, and the examples.
    Search(String, Vec<PathBuf>),
    Draw {
        known: Knowledge,
        shape: Shape,
        scale: f64,
        seed: u64,
        to: PathBuf,
    },
    /// Each with its seed and size.
    Small(Knowledge, Vec<(u64, u32)>),
    Measure(Model, Vec<PathBuf>),
}

/// Call this first in `main`. It does not return in a process that was started as a host.
pub fn host_if_asked() {
    let mut arguments = env::args_os().skip(1);
    let (Some(true), Some(path)) = (arguments.next().map(|it| it == FLAG), arguments.next()) else {
        return;
    };
    let is_asked = arguments.next().is_some_and(|it| it == ASK);
    let work = move || {
        let status = if is_asked { answer(path.into()) } else { validate(path.as_ref()) };
        process::exit(status.inspect_err(|error| eprintln!("{error:#}")).unwrap_or(2))
    };
    _ = thread::Builder::new().stack_size(STACK_BYTES).spawn::<_, ()>(work).map(|it| it.join());
    process::exit(2)
}

fn validate(library: &Path) -> Result<i32> {
    let (mut text, mut model) = (Vec::new(), Model::default());
    io::stdin().read_to_end(&mut text)?;
    let mut reading = Reading::new(&mut model, &text);
    library::run(library, &mut reading)?;
    let objection = reading.objection.inspect(|it| eprintln!("{it}"));
    Ok(objection.is_some().into())
}

fn answer(library: PathBuf) -> Result<i32> {
    let Request { task, deadly } = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    let mut session =
        Session { library, deadly, small_room: 16 << 10, seeds: 8, ..Session::default() };
    let reply = match task {
        Task::Search(source, examples) => {
            session.model.literals = Literals::of(&source);
            session.source = source;
            // This also shows whether the library loads at all.
            session.read(b"")?;
            let is_short =
                |path: &&PathBuf| path.metadata().is_ok_and(|it| it.len() <= LONGEST_EXAMPLE);
            for path in examples.iter().filter(is_short) {
                let (text, before) = (CleanText::open(path)?.into_bytes()?, session.model.clone());
                session.small_room = session.small_room.max(2 * text.len());
                if session.read(&text)?.is_none_or(|reading| reading.objection.is_some()) {
                    session.model = before;
                }
            }
            serde_json::to_string(&search(&mut session))
        }
        Task::Draw { known, shape, scale, seed, to } => {
            session.model = known.model.clone();
            let drawn = shapes::draw(&mut session, &known, &shape, scale, seed);
            drawn.iter().try_for_each(|attempt| write_atomic(&to, &attempt.text))?;
            serde_json::to_string(&drawn.map(|attempt| known.model.bounds(|id| attempt.most(id))))
        }
        Task::Small(known, wanted) => {
            let texts = wanted.into_iter().map(|(seed, size)| {
                // What one seed finds must not change the next.
                session.model = known.model.clone();
                String::from_utf8(shapes::small(&mut session, &known, seed, size)?.text).ok()
            });
            serde_json::to_string(&Vec::from_iter(texts))
        }
        Task::Measure(model, inputs) => {
            session.model = model;
            serde_json::to_string(&measure(&mut session, &inputs)?)
        }
    };
    println!("\n{REPLY_MARK}{}", reply?);
    Ok(0)
}

fn measure(session: &mut Session, inputs: &[PathBuf]) -> Result<Vec<Bound>> {
    let mut reached = Vec::new();
    for path in inputs {
        let text = CleanText::open(path)?.into_bytes()?;
        reached.extend(session.read(&text)?.map(|reading| reading.most));
    }
    let most = |id: Id| reached.iter().filter_map(|most| most.get(&id).copied()).max().unwrap_or(0);
    Ok(session.model.bounds(most))
}
