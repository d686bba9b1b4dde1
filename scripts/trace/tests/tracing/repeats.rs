//! Which calls are said to repeat, and which recursions are searches.

use boj_trace::{Argument, Keep, Search};

use crate::program::Program;
use crate::text;

#[test]
fn repeats_are_claimed_only_where_no_state_explains_them() {
    let program = Program::build(include_str!("../programs/repeats.rs"), "2021");
    for keep in [Keep::Little, Keep::Tree] {
        let trace = program.trace("", keep);
        let search = |name: &str| -> &Search {
            trace.searches.iter().find(|search| search.name() == name).expect(name)
        };
        let found = |name: &str| (search(name).distinct(), search(name).repeats.is_some());

        for (name, distinct) in [
            ("fib", 31),
            ("downhill", 64),
            ("tour", 1 + 7 * 64),
            ("global", 63),
            ("ways", 13),
            ("common", 6 * 5 - 1),
            ("halves", 1 + 4 * 2 + 1),
            ("refilled", 2 * 10),
        ] {
            assert_eq!(found(name), (Some(distinct), true), "{name}");
        }
        assert_eq!(found("subsets"), (Some(14), false));
        assert_eq!(found("per_test"), (None, true));
        let changing = "noting visiting marking remembering counter helper ticking local cell alias \
            closure printing hidden";
        for name in changing.split(' ').chain(["many", "of_sets"]) {
            assert_eq!(found(name), (None, false), "{name}");
        }

        let most =
            |name: &str| search(name).repeats.clone().map(|it| (it.most.0.arguments, it.most.1));
        assert_eq!(most("fib"), Some((vec![text("1")], 832_040)));
        assert_eq!(most("downhill"), Some((vec![text("7"), text("7"), Argument::Opaque], 3_432)));
        assert_eq!(search("fib").repeats.as_ref().unwrap().calls, 2_692_537 - 31);

        for name in ["downhill", "subsets", "ways", "marking"] {
            assert!(search(name).looks_for_answers, "{name}");
        }
        for name in ["fib", "tour", "common", "remembering", "alias", "global"] {
            assert!(!search(name).looks_for_answers, "{name}");
        }
    }
}
