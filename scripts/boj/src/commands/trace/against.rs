//! Two versions side by side, and the call in which they part.

use boj_files::{printable, tr};
use boj_pipeline::Traced;
use boj_trace::{Divergence, Level, Search, pairs};

use super::chart::{MOST_ROWS, bar, depths, fitted};
use super::{Version, calls, words};
use crate::table::{Table, grouped};
use crate::terminal::{self, BOLD, DIM, GREEN, RED, cut};

/// Of the branches that only one version explores, this many are listed.
const MOST_BRANCHES: usize = 5;

pub fn text(versions: [&Version; 2], divergence: Option<&Divergence>) -> String {
    let mut text = String::new();
    for pair in pairs(versions.map(|version| &version.traced.trace)) {
        text += "\n";
        for (Version { tag, .. }, search) in versions.iter().zip(pair) {
            let Some(search) = search else { continue };
            let name = printable(&search.name());
            text += &format!("{BOLD}{name}{BOLD:#}{tag}: {}\n", words::totals(search));
        }
        text += &format!("\n{}", side_by_side(versions, pair));
    }
    let (same, differ) = (
        tr!("The answers are the same.", "답이 같습니다."),
        tr!("The answers differ.", "답이 다릅니다."),
    );
    let nowhere = tr!(
        "No call was found that both versions make with different results.\nThey need a recursive function of the same name. If they have one, look outside it.\n",
        "두 버전이 함께 하는 호출 중에는 결과가 다른 것을 찾지 못했습니다.\n이름이 같은 재귀 함수가 있어야 합니다. 이미 있다면 그 함수의 바깥을 살펴보세요.\n"
    );
    let place = divergence.map_or(nowhere, |divergence| parting(versions, divergence));
    match Traced::agree(versions.map(|version| &version.traced)) {
        None => text,
        Some(true) => format!("{text}\n{GREEN}{same}{GREEN:#}\n"),
        Some(false) => format!("{text}\n{RED}{differ}{RED:#} {place}"),
    }
}

fn side_by_side(versions: [&Version; 2], pair: [Option<&Search>; 2]) -> Table {
    let depth = pair.iter().flatten().map(|search| search.depth()).max().unwrap_or(1);
    let step = depth.div_ceil(MOST_ROWS);
    let levels = pair.map(|search| search.map(|it| it.levels(step)).unwrap_or_default());
    let most = levels.iter().flatten().map(|level| level.calls).max().unwrap_or(1);
    let names = versions.map(|version| [String::new(), cut(&version.name, 24)]).concat();
    let heads = [vec![tr!("depth", "깊이")], names, vec![tr!("change", "차이")]].concat();
    fitted(2, |columns| {
        let mut table = Table::new(">><><>", heads.clone());
        let mut add = |label: String, [a, b]: [Level; 2], [bar_a, bar_b]: [String; 2]| {
            table.row([label, grouped(a.calls), bar_a, grouped(b.calls), bar_b, change(a, b)]);
        };
        for row in 0..depth.div_ceil(step) {
            let pair = levels.each_ref().map(|it| it.get(row).copied().unwrap_or_default());
            add(depths(row, step, depth), pair, pair.map(|level| bar(level, most, columns)));
        }
        add(tr!("all", "합계"), levels.clone().map(Level::sum), Default::default());
        table
    })
}

/// From the version that is compared against, to the one that is traced.
fn change(ours: Level, theirs: Level) -> String {
    let ratio = ours.calls as f64 / theirs.calls as f64;
    match ratio {
        _ if ours.calls == theirs.calls => format!("{DIM}={DIM:#}"),
        _ if theirs.calls == 0 => tr!("new", "추가"),
        10.0.. => format!("{ratio:.0}x"),
        // Rounding must not hide that some calls are left.
        _ if ours.calls > 0 && ratio < 0.001 => "-99.9%".to_owned(),
        _ => format!("{:+.1}%", 100.0 * (ratio - 1.0)),
    }
}

fn parting(versions: [&Version; 2], divergence: &Divergence) -> String {
    let searches =
        [0, 1].map(|side| &versions[side].traced.trace.searches[divergence.searches[side]]);
    let [ours, theirs] = divergence.calls();
    let depth = ours.depth;
    let mut text = match divergence.is_smallest {
        true => tr!(
            "The smallest call whose results differ is at depth {depth}:\n\n",
            "결과가 다른 가장 작은 호출은 깊이 {depth}에 있습니다:\n\n"
        ),
        false => tr!(
            "They part in this call at depth {depth}. A smaller input may show a smaller one:\n\n",
            "깊이 {depth}의 이 호출에서 갈립니다. 더 작은 입력을 쓰면 더 작은 호출을 찾을 수 있습니다:\n\n"
        ),
    };
    let signature = calls::signature(searches[0], ours, terminal::columns().clamp(40, 100) - 2);
    text += &format!("  {BOLD}{signature}{BOLD:#}\n");
    let way = divergence.paths[0].iter().map(calls::choice).filter(|choice| !choice.is_empty());
    let way = way.collect::<Vec<String>>().join(" › ");
    if !way.is_empty() {
        text += &tr!("  reached by {way}\n", "  경로: {way}\n");
    }
    for (side, (version, call)) in versions.iter().zip([ours, theirs]).enumerate() {
        let (counts, outcome) = (words::subtree(searches[side], call), calls::outcome(call));
        text += format!("  {}: {counts} {outcome}", version.name).trim_end();
        text += "\n";
    }
    for (side, only) in divergence.only.iter().enumerate().filter(|it| !it.1.is_empty()) {
        let other = &versions[1 - side].name;
        text +=
            &tr!("\nFrom there, {other} never makes:\n", "\n그 안에서 {other}에는 없는 호출:\n");
        let shown = only.iter().take(MOST_BRANCHES);
        text.extend(shown.map(|call| calls::line(searches[side], call, "  ")));
        text.extend((only.len() > MOST_BRANCHES).then_some("  …\n"));
    }
    text
}
