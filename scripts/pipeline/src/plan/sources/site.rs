//! What the problem's judge says of all its problems.

use boj_workspace::{ProblemSettings, Site};

use crate::plan::part::{Origin, Part};

pub(super) fn part(site: &Site) -> Part {
    let settings = ProblemSettings {
        spacing: Some(site.spacing),
        letter_case: Some(site.letter_case),
        extra_time: Some(site.extra_time),
        extra_memory: Some(site.extra_memory),
        ..ProblemSettings::default()
    };
    Part { origin: Origin::Site, settings, ..Part::default() }
}
