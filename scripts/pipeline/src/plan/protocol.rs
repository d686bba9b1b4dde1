//! Chooses how a checker or an interactor is called. Protocols order the answer and the output
//! differently, and a checker that is given them swapped checks the answer, and accepts it.

use std::path::Path;

use boj_judge::{CopiedChecker, Protocol};
use boj_workspace::Role;

use super::part::{Origin, Part};
use super::testlib;
use crate::words::{BuildNote, Lack};

/// The protocol of the program at `path`, which is `owner`'s `role`.
pub(super) fn choose(
    path: &Path,
    role: Role,
    owner: &Part,
    parts: &[Part],
    notes: &mut Vec<String>,
) -> Result<Protocol, Lack> {
    if role == Role::Checker && CopiedChecker::at(path).is_some() {
        return Ok(Protocol::Archive);
    }
    let is_stored = |origin: Origin| matches!(origin, Origin::Problem | Origin::Original);
    let is_users = |origin: Origin| {
        is_stored(origin) || matches!(origin, Origin::CommandLine | Origin::Workspace)
    };
    // The user's settings describe the user's programs, and an archive's describe its own.
    let speaks = |part: &&Part| match is_users(owner.origin) {
        true => is_users(part.origin),
        false => [Origin::CommandLine, owner.origin].contains(&part.origin),
    };
    let asked = parts.iter().filter(speaks).find_map(|part| {
        let own = part.settings.checker_protocol.filter(|_| role == Role::Checker);
        Some((own.or(part.settings.protocol)?, part.origin))
    });
    let (protocol, origin) = asked.unwrap_or((Protocol::default(), Origin::Workspace));
    if !is_users(origin) {
        return Ok(protocol);
    }
    let Some(testlib) = testlib::used_by(path) else { return Ok(protocol) };

    // BOJ's version of testlib differs from the usual one only for checkers.
    let order = testlib.order.filter(|_| role == Role::Checker);
    let fitting = order.unwrap_or(Protocol::Testlib);
    if protocol.name() == fitting.name() {
        return Ok(protocol);
    }
    // `boj init` writes `protocol = "boj"`, so that is nobody's choice.
    let is_default = origin == Origin::Workspace && protocol == Protocol::Boj;
    let is_tolerated = is_stored(owner.origin) && !(role == Role::Checker && testlib.is_direct);
    if origin != Origin::Workspace || protocol == Protocol::Testlib || is_tolerated && !is_default {
        if order.is_some() && protocol != Protocol::Kattis {
            notes.push(BuildNote::SwappedFiles(path.into(), protocol, fitting).to_string());
        }
        return Ok(protocol);
    }
    // A judge/ folder that worked before this was checked must not stop the judge.
    if is_tolerated {
        notes.push(BuildNote::CalledAsTestlib(path.into()).to_string());
        return Ok(Protocol::Testlib);
    }
    Err(Lack::NoProtocol(path.into()))
}
