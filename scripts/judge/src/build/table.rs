//! The built-in languages. Commands and extra limits follow BOJ's; docs/judging.md lists them.

use super::Language;
use crate::words::Install;

/// Windows and macOS fix the main thread's stack when linking. See [`stack_flag`].
const STACK: &str = if cfg!(any(windows, target_os = "macos")) { "{stack-flag}" } else { "" };

/// Windows has no separate libm, and Microsoft's linker fails when it is asked for one.
const MATH: &str = if cfg!(windows) { "" } else { "-lm" };

/// On Windows, `python3` is often only an advertisement for the Store.
const PYTHON: &str = if cfg!(windows) { "py|python|python3" } else { "python3|python" };

const NODE: &str = "node|nodejs --stack-size={main-stack-kb} --max-old-space-size={memory-mb}";
const PRELOAD: &str = if cfg!(target_os = "linux") { "" } else { "--require {folder}/linux.cjs" };
const PRELOADED: (&str, &str) = ("linux.cjs", include_str!("support/linux.cjs"));

/// Keeps Node from obeying a `package.json` above the cache.
const PACKAGE: (&str, &str) = ("package.json", "{}");

pub(super) fn built_in() -> Vec<Language> {
    vec![rust(), c(), cpp(), python(), java(), javascript(), typescript()]
}

/// Asks a compiler that builds for `target` for the site's stack, and for at most the 512 MB that
/// macOS takes on Arm.
pub(super) fn stack_flag(language: &Language, target: &str) -> String {
    let bytes = language.target.stack_mb.unwrap_or(u64::MAX).clamp(1, 512) << 20;
    let flag = match target.contains("-msvc") {
        true if language.is_rust() => format!("/STACK:{bytes}"),
        true => format!("-Wl,/STACK:{bytes}"),
        false if cfg!(windows) => format!("-Wl,--stack,{bytes}"),
        false => format!("-Wl,-stack_size,{bytes:#x}"),
    };
    if language.is_rust() { format!("-Clink-arg={flag}") } else { flag }
}

fn words(command: &str) -> Vec<String> {
    command.split_whitespace().map(str::to_owned).collect()
}

fn rust() -> Language {
    Language {
        extensions: words("rs"),
        build: words("rustc --edition {edition} -O -o {binary} {source}"),
        local_flags: words(&format!(
            "--crate-name Main --emit link --emit dep-info={{deps}} -Cstrip={{strip}} {STACK}"
        )),
        debug_flags: words(
            "-Coverflow-checks -Cdebug-assertions -Cdebuginfo=line-tables-only \
             -Ccollapse-macro-debuginfo=yes",
        ),
        install: Install::Rust,
        extra_memory: 16,
        canary: Some("fn main() {}\n"),
        ..Language::named("rust")
    }
}

fn c() -> Language {
    Language {
        extensions: words("c"),
        build: words(&format!(
            "gcc|clang|cc -std=gnu11 -O2 -DONLINE_JUDGE -DBOJ -o {{binary}} {{source}} {MATH}"
        )),
        local_flags: words(&format!("-MD -MF {{deps}} {STACK}")),
        debug_flags: words("-g -ftrapv"),
        install: Install::C,
        canary: Some("#include <stdio.h>\nint main(void) { return puts(\"\") < 0; }\n"),
        ..Language::named("c")
    }
}

fn cpp() -> Language {
    Language {
        name: "cpp".to_owned(),
        extensions: words("cpp cc cxx c++"),
        build: words("g++|clang++|c++ -std=gnu++2a -O2 -DONLINE_JUDGE -DBOJ -o {binary} {source}"),
        local_flags: words(&format!("-MD -MF {{deps}} -idirafter include {STACK}")),
        debug_flags: words("-g -ftrapv -D_GLIBCXX_ASSERTIONS"),
        support: &[("include/bits/stdc++.h", include_str!("support/stdc++.h"))],
        canary: Some("#include <cstdio>\nint main() { return std::puts(\"\") < 0; }\n"),
        ..c()
    }
}

fn python() -> Language {
    Language {
        extensions: words("py"),
        build: words(&format!("{PYTHON} -m py_compile {{source}}")),
        run: words(&format!("{PYTHON} {{source}}")),
        install: Install::Python,
        time_factor: 3.0,
        extra_time: 2.0,
        memory_factor: 2.0,
        extra_memory: 32,
        support: &[("hooks/sitecustomize.py", include_str!("support/sitecustomize.py"))],
        canary: Some(""),
        ..Language::named("python")
    }
}

fn java() -> Language {
    Language {
        extensions: words("java"),
        build: words("javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -cp . -d . {source}"),
        debug_flags: words("-g"),
        // A heap that starts small collects garbage before it grows, and a small young generation
        // leaves nearly all of it to one large array.
        run: words(
            "java -Xms32m -Xmn16m -Xmx{memory-mb}m -Xss{stack-kb}k \
             -XX:+UseSerialGC -XX:-UsePerfData \
             -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 \
             -DONLINE_JUDGE=1 -DBOJ=1 -cp {folder} {class}",
        ),
        install: Install::Java,
        time_factor: 2.0,
        extra_time: 1.0,
        memory_factor: 2.0,
        extra_memory: 16,
        canary: Some("class Main {}\n"),
        ..Language::named("java")
    }
}

fn javascript() -> Language {
    Language {
        extensions: words("js cjs mjs"),
        build: words("node|nodejs --check {source}"),
        run: words(&format!("{NODE} {PRELOAD} {{source}}")),
        install: Install::Node,
        time_factor: 3.0,
        extra_time: 2.0,
        memory_factor: 2.0,
        support: &[PACKAGE, PRELOADED],
        canary: Some(""),
        ..Language::named("javascript")
    }
}

fn typescript() -> Language {
    Language {
        name: "typescript".to_owned(),
        extensions: words("ts"),
        build: words("tsc --project tsconfig.json"),
        run: words(&format!("{NODE} {PRELOAD} {{folder}}/Main.js")),
        install: Install::TypeScript,
        support: &[
            PACKAGE,
            PRELOADED,
            ("tsconfig.json", include_str!("support/tsconfig.json")),
            ("node.d.ts", include_str!("support/node.d.ts")),
        ],
        ..javascript()
    }
}
