//! Chooses how a checker or an interactor is called. Protocols order the answer and the output
//! differently, and a checker that is given them swapped checks the answer, and accepts it.

use std::path::Path;

use boj_files::{display_path, tr};
use boj_judge::Protocol;
use boj_workspace::Role;

use super::part::{Origin, Part};
use super::testlib;
use crate::words::Lack;

/// The protocol of the program at `path`, which is `owner`'s `role`.
pub(super) fn choose(
    path: &Path,
    role: Role,
    owner: &Part,
    parts: &[Part],
    notes: &mut Vec<String>,
) -> Result<Protocol, Lack> {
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
    let (fitting, shown) = (order.unwrap_or(Protocol::Testlib), display_path(path));
    if protocol == fitting {
        return Ok(protocol);
    }
    let (name, fitting_name) = (protocol.name(), fitting.name());
    // `boj init` writes `protocol = "boj"`, so that is nobody's choice.
    let is_default = origin == Origin::Workspace && protocol == Protocol::Boj;
    let is_tolerated = is_stored(owner.origin) && !(role == Role::Checker && testlib.is_direct);
    if origin != Origin::Workspace || protocol == Protocol::Testlib || is_tolerated && !is_default {
        if order.is_some() && protocol != Protocol::Kattis {
            notes.push(tr!(
                "{shown} is called as `{name}`, as was asked, but its testlib takes the files as \
                 `{fitting_name}` does; with the answer and the output swapped, it accepts anything",
                "{shown}을(를) 지정한 대로 `{name}` 방식으로 호출하지만, 이 testlib은 `{fitting_name}` \
                 순서로 파일을 받습니다. 정답과 출력이 뒤바뀌면 어떤 출력이든 통과합니다"
            ));
        }
        return Ok(protocol);
    }
    // A judge/ folder that worked before this was checked must not stop the judge.
    if is_tolerated {
        notes.push(tr!(
            "{shown} is written on testlib, so it is called as `testlib`; to choose, set `protocol` \
             in the problem's Cargo.toml",
            "{shown}은(는) testlib으로 작성되어 `testlib` 방식으로 호출합니다. 직접 정하려면 문제의 \
             Cargo.toml에 `protocol`을 설정하세요"
        ));
        return Ok(Protocol::Testlib);
    }
    Err(Lack::Broken(tr!(
        "{shown} includes testlib.h; give --protocol testlib, or set `protocol = \"testlib\"` \
         (or `boj`, if it takes INPUT ANSWER OUTPUT)",
        "{shown}은(는) testlib.h를 사용합니다. --protocol testlib을 주거나 `protocol = \"testlib\"`을 \
         설정하세요 (INPUT ANSWER OUTPUT 순서로 받는다면 `boj`)"
    )))
}
