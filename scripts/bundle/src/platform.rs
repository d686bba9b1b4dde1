//! `cfg` conditions, and the machines that a bundle must build on.

use crate::syntax::{Kind, Token, Tokens};

/// Says whether `name` or `name = "value"` holds, or `None` to leave it open.
pub type Facts<'a> = &'a dyn Fn(&str, Option<&str>) -> Option<bool>;

/// Evaluates a predicate in three-valued logic.
pub fn evaluate(predicate: &[Token], facts: Facts<'_>) -> Option<bool> {
    match predicate {
        [rest @ .., comma] if comma.is(",") => evaluate(rest, facts),
        [word] if word.is("true") || word.is("false") => Some(word.is("true")),
        [name] if name.kind == Kind::Ident => facts(name.name(), None),
        [name, equals, value] if equals.is("=") => facts(name.name(), Some(&value.string()?)),
        [not, list] if not.is("not") => evaluate(list.inner(), facts).map(|holds| !holds),
        [operator, list] if operator.is("all") || operator.is("any") => {
            let decisive = operator.is("any");
            let mut result = Some(!decisive);
            for part in list.inner().split_commas() {
                match evaluate(part, facts) {
                    Some(value) if value == decisive => return Some(decisive),
                    Some(_) => {}
                    None => result = None,
                }
            }
            result
        }
        _ => None,
    }
}

/// Whether the compiler sets this condition, rather than cargo or a build script.
pub fn is_builtin(name: &str) -> bool {
    name.starts_with("target_") || matches!(name, "unix" | "windows" | "debug_assertions" | "panic")
}

/// Whether the predicate may hold on any of [`PLATFORMS`].
pub fn is_possible(predicate: &[Token]) -> bool {
    let may_hold = |platform: &Platform| {
        evaluate(predicate, &|name, value| platform.fact(name, value)) != Some(false)
    };
    PLATFORMS.iter().any(may_hold)
}

pub struct Platform {
    pub triple: &'static str,
    os: &'static str,
    arch: &'static str,
    env: &'static str,
}

/// The judge's machine first, then those that people test their bundles on.
pub const PLATFORMS: [Platform; 7] = [
    Platform { triple: "x86_64-unknown-linux-gnu", os: "linux", arch: "x86_64", env: "gnu" },
    Platform { triple: "aarch64-unknown-linux-gnu", os: "linux", arch: "aarch64", env: "gnu" },
    Platform { triple: "x86_64-pc-windows-msvc", os: "windows", arch: "x86_64", env: "msvc" },
    Platform { triple: "x86_64-pc-windows-gnu", os: "windows", arch: "x86_64", env: "gnu" },
    Platform { triple: "aarch64-pc-windows-msvc", os: "windows", arch: "aarch64", env: "msvc" },
    Platform { triple: "x86_64-apple-darwin", os: "macos", arch: "x86_64", env: "" },
    Platform { triple: "aarch64-apple-darwin", os: "macos", arch: "aarch64", env: "" },
];

impl Platform {
    pub fn host() -> Option<&'static Self> {
        PLATFORMS
            .iter()
            .find(|it| (it.os, it.arch) == (std::env::consts::OS, std::env::consts::ARCH))
    }

    pub fn fact(&self, name: &str, value: Option<&str>) -> Option<bool> {
        let family = if self.os == "windows" { "windows" } else { "unix" };
        let actual = match name {
            "unix" | "windows" => return Some(name == family),
            "target_family" => family,
            "target_os" => self.os,
            "target_arch" => self.arch,
            "target_env" => self.env,
            "target_vendor" => self.triple.split('-').nth(1)?,
            "target_endian" => "little",
            "target_pointer_width" => "64",
            _ => return None,
        };
        Some(value == Some(actual))
    }

    /// A predicate that holds on this platform.
    pub fn predicate(&self) -> String {
        format!("all(target_os = {:?}, target_arch = {:?})", self.os, self.arch)
    }
}
