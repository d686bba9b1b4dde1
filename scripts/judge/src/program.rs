//! A built program, and the command that starts it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use boj_files::{Fingerprint, Locale};

use crate::build::{Build, Inputs, Language, Placeholders};
use crate::limits::MB;
use crate::scratch::Scratch;
use crate::sys::{Caps, Launch, largest_main_stack};
use crate::{Limits, Profile};

/// Variables that would change a program's time, memory or output from what the judge sees.
const UNSET: [&str; 22] = [
    "_JAVA_OPTIONS",
    "CLASSPATH",
    "FORCE_COLOR",
    "GLIBC_TUNABLES",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "LD_PRELOAD",
    "MALLOC_CHECK_",
    "MALLOC_PERTURB_",
    "NODE_EXTRA_CA_CERTS",
    "NODE_OPTIONS",
    "PYTHONDEVMODE",
    "PYTHONINSPECT",
    "PYTHONIOENCODING",
    "PYTHONMALLOC",
    "PYTHONOPTIMIZE",
    "PYTHONTRACEMALLOC",
    "PYTHONUNBUFFERED",
    "PYTHONWARNINGS",
    "RUST_BACKTRACE",
    "RUST_LIB_BACKTRACE",
    "RUST_MIN_STACK",
];

/// A runtime would not start with much less. The limit itself is enforced from outside.
const SMALLEST_HEAP_MB: u64 = 64;

/// Its files stay in the cache for as long as any clone lives.
#[derive(Clone, Debug)]
pub struct Program(pub(crate) Arc<Parts>, pub(crate) Vec<(String, String)>);

#[derive(Debug)]
pub(crate) struct Parts {
    pub build: Build,
    pub language: Language,
    pub profile: Profile,
    /// The full path of the interpreter, if the language has one.
    pub interpreter: Option<PathBuf>,
    pub placeholders: Placeholders,
    /// The path of the source's copy, if it was copied, and that of the user's file.
    pub alias: Option<(String, String)>,
    pub scratch: Arc<Scratch>,
}

impl Program {
    /// Changes with the source, what it includes, the compiler and the commands.
    pub fn fingerprint(&self) -> Fingerprint {
        self.0.build.fingerprint
    }

    /// The same program, to be started with one more environment variable.
    #[must_use]
    pub fn with_variable(&self, name: &str, value: String) -> Self {
        let mut program = self.clone();
        program.1.push((name.to_owned(), value));
        program
    }

    /// The files that its build depended on.
    pub fn inputs(&self) -> &Inputs {
        &self.0.build.inputs
    }

    pub fn is_rust(&self) -> bool {
        self.0.language.is_rust()
    }

    /// What the compiler said, also when the build came from the cache.
    pub fn warnings(&self) -> &str {
        &self.0.build.warnings
    }

    /// `base` with the language's extra time and memory. Nothing else adds them.
    pub fn limits(&self, base: Limits) -> Limits {
        self.0.language.extend(base)
    }

    /// Where its build lies.
    pub(crate) fn folder(&self) -> &Path {
        &self.0.build.lease.folder
    }

    pub(crate) fn scratch(&self) -> &Scratch {
        &self.0.scratch
    }

    /// Makes a traceback name the user's file, not its copy in the cache.
    pub(crate) fn with_users_path(&self, text: String) -> String {
        match &self.0.alias {
            Some((copy, original)) => text.replace(copy, original),
            None => text,
        }
    }

    pub(crate) fn launch(
        &self,
        arguments: &[OsString],
        folder: &Path,
        limits: Limits,
        caps: Option<Caps>,
    ) -> Launch {
        let stack_bytes = limits.stack_bytes();
        let interpreter = self.0.interpreter.as_deref();
        let main_stack_bytes = interpreter.and_then(largest_main_stack).unwrap_or(u64::MAX);
        // Runtimes that check their own depth must give up before the system's stack does, and
        // the JVM refuses more than a gigabyte.
        let checked_kb = |bytes: u64| (bytes.clamp(MB, 1024 * MB) / 1024 - 256).to_string();
        let placeholders = (self.0.placeholders.clone())
            .with("memory-mb", limits.memory_mb.clamp(SMALLEST_HEAP_MB, 1 << 20).to_string())
            .with("stack-kb", checked_kb(stack_bytes))
            .with("main-stack-kb", checked_kb(stack_bytes.min(main_stack_bytes)));
        let mut command = placeholders.fill(&self.0.language.run);
        if let Some(interpreter) = interpreter {
            command[0] = interpreter.into();
        }
        command.extend_from_slice(arguments);

        let present = UNSET.into_iter().filter(|name| std::env::var_os(name).is_some());
        let mut environment = Vec::from_iter(present.map(|name| (name.to_owned(), None)));
        let mut set = |name: &str, value: &str| environment.push((name.into(), Some(value.into())));
        set("PYTHONUTF8", "1");
        self.1.iter().for_each(|(name, value)| set(name, value));
        set("BOJ_LOCALE", Locale::current().code());
        if self.0.profile == Profile::Debug {
            set("RUST_BACKTRACE", "1");
        }
        let (folder, stack_bytes) = (folder.into(), Some(stack_bytes));
        Launch { command, folder, environment, stack_bytes, caps, attached: false }
    }
}
