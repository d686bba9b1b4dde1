//! The parser needs none of the crate's other modules, which are slow to build a second time.

#[allow(dead_code)]
#[path = "../src/noise.rs"]
mod noise;
#[path = "../src/pattern.rs"]
mod pattern;

use noise::Noise;
use pattern::Pattern;

#[test]
fn a_word_matches_when_each_run_has_its_count() {
    let sets = [("[a-c]", "b"), ("\\[", "["), ("[^a-c\\[0-9-]", "가"), ("[0-9-]", "-")];
    let counts = [("", 1, 1), ("?", 0, 1), ("+", 1, 9), ("{2}", 2, 2), ("{1, 3}", 1, 3)];
    for seed in 0..2000 {
        let (mut text, mut word, mut fits) = (String::new(), String::new(), true);
        for (at, (set, letter)) in (0..).zip(sets) {
            let (count, fewest, most) = *Noise(seed).and(at).pick(&counts);
            let length = *Noise(seed).and(at + 9).pick(&[fewest, fewest, most, most, 0, 4]);
            (text, word) = (text + set + count, word + &letter.repeat(length));
            fits &= (fewest..=most).contains(&length);
        }
        let pattern = Pattern::parse(format!("end|(none|{text})").as_bytes());
        assert_eq!(pattern.matches(&word), fits, "{text} on {word}");
        assert!(pattern.matches("end") && pattern.matches("none"));
    }
}

#[test]
fn any_text_gives_a_pattern() {
    for seed in 0..5000 {
        let signs = (0..seed % 12).map(|at| *Noise(seed).and(at).pick(b"[]^-\\(){},|?*+a1\xff"));
        assert!(!Pattern::parse(&Vec::from_iter(signs)).forms.is_empty());
    }
}
