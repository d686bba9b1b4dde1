//! What a learner must be able to see on the pages of five well-known recursions.

use std::fs;
use std::path::{Path, PathBuf};

use boj_files::Locale;
use boj_trace::{Keep, Page};
use tempfile::TempDir;

use crate::chromium::Chromium;
use crate::program::Program;

/// How many calls the chart's boxes stand for.
const DRAWN: &str = "[...document.querySelectorAll('#tree > :not(.above, .depth)')].reduce((sum, it) => sum + it.calls, 0)";

type Check = fn(&mut Chromium);

pub fn follow_the_lessons(chromium: &Path) {
    let program = Program::build(include_str!("../programs/lessons.rs"), "2021");
    let folder = TempDir::new().unwrap();
    let page = |lesson: &str, locale: Locale| -> PathBuf {
        let trace = program.trace(lesson, Keep::Again(&program.trace(lesson, Keep::Tree).missed()));
        let file = folder.path().join(format!("{lesson}-{locale:?}.html"));
        fs::write(&file, Page { versions: &[("", &trace)], ..Page::default() }.html(locale))
            .unwrap();
        file
    };
    let browser = &mut Chromium::start(chromium);
    browser.resize(1280, 720);
    let checks: [(&str, Check); 5] = [
        ("fib", fibonacci),
        ("tour", tour),
        ("subsets", take_or_skip),
        ("queens", queens),
        ("sudoku", sudoku),
    ];
    for (lesson, check) in checks {
        browser.open(&page(lesson, Locale::English));
        check(browser);
    }
    browser.resize(390, 700);
    for locale in [Locale::English, Locale::Korean] {
        browser.open(&page("sudoku", locale));
        phone(browser);
    }
    korean(browser);
    assert_eq!(browser.events.iter().find(|it| it["method"] == "Runtime.exceptionThrown"), None);
}

fn says(browser: &mut Chromium, selector: &str, words: &str) {
    let text = browser.text(selector);
    assert!(text.contains(words), "{selector} lacks {words:?}: {text}");
}

fn speaks_of_no_search(browser: &mut Chromium) {
    let text = browser.text("body");
    assert!(!text.contains("result") && !text.contains("dead end"), "{text}");
    assert_eq!(browser.count(".fruitful, .fruitless, .result"), 0);
}

fn fibonacci(browser: &mut Chromium) {
    assert_eq!(browser.texts("#totals dd"), ["41", "8", "6"]);
    assert_eq!((browser.count(".cell.computed"), browser.count(".cell.repeat")), (8, 33));
    (0..7).for_each(|_| browser.press("KeyN"));
    assert_eq!(browser.text("#story"), "fib(n=1) has returned 1. Next comes fib(n=0).");
    speaks_of_no_search(browser);
    browser.press("KeyT");
    says(browser, "#call", "The same call is made 13 times.");
    assert_eq!((browser.count(".cell.twin"), browser.count(".twin.computed")), (12, 1));
}

fn tour(browser: &mut Chromium) {
    (0..5).for_each(|_| browser.press("KeyN"));
    says(browser, "#call", "Returns 987654321");
    speaks_of_no_search(browser);
    says(browser, "#legend", "repeats an earlier call");
}

fn take_or_skip(browser: &mut Chromium) {
    browser.press("KeyF");
    let half = |[skipped, taken]: [u32; 2]| {
        let leaves = format!("sum={taken}|sum={skipped}");
        format!("sum={skipped}|branch #1|{leaves}|branch #2|{leaves}")
    };
    let labels = format!("subsets(at=0, sum=0)|{}|{}", half([1, 4]), half([0, 3]));
    assert_eq!(browser.texts(".cell").join("|"), labels);
}

fn queens(browser: &mut Chromium) {
    assert!(
        browser.evaluate("innerWidth > document.documentElement.clientWidth") == true,
        "no scrollbar"
    );
    assert_eq!(browser.texts("#legend i").len(), 4);
    says(browser, "#legend", "a result");
    assert_eq!(browser.evaluate(DRAWN), 2057);
    browser.click("#fold", 1);
    assert_eq!((browser.evaluate(DRAWN), browser.count("#tree .folded")), (2057.into(), 0));

    // Every key works after a click on a button, even one that is switched off.
    browser.click("#zoom-out", 1);
    browser.press("ArrowDown");
    browser.click("#forward", 1);
    (0..5).for_each(|_| browser.press("Space"));
    let story = "The search backs up 2 levels, and undoes column=7 ‹ column=1. It tries column=6.";
    assert_eq!(browser.text("#story"), story);
    assert_eq!(
        [".board span", ".board .changed", ".board .undone"].map(|it| browser.count(it)),
        [64, 1, 2]
    );
    says(browser, "figcaption", "changed (3, 6)");
    for _ in 0..60 {
        browser.press("KeyN");
        let width = browser.evaluate("document.querySelector('.selected').offsetWidth");
        assert!(width.as_u64() >= Some(24) && browser.shows(".selected"), "{width}");
    }

    // The reader's own zoom stays, in whichever branch the next result is.
    browser.press("Home");
    (0..4).for_each(|_| browser.press("ArrowDown"));
    browser.press("Enter");
    for _ in 0..92 {
        browser.press("KeyR");
        assert_eq!(browser.count(".above"), 3);
    }
    says(browser, "#story", "Result 92 of the 92");
    browser.press("KeyR");
    says(browser, "#story", "this is the first again");
}

fn sudoku(browser: &mut Chromium) {
    browser.press("KeyF");
    assert_eq!(browser.evaluate(DRAWN), 27_114);
    browser.press("KeyR");
    assert_eq!(browser.count("#path li"), 59);
    assert!(
        browser
            .evaluate("(it => it.scrollHeight <= it.clientHeight)(document.querySelector('#way'))")
            == true
    );
    for _ in 0..58 {
        assert_eq!((browser.count(".board span"), browser.count(".board .changed")), (81, 1));
        assert!(browser.shows(".board") && browser.shows(".selected"));
        browser.press("ArrowUp");
    }
    browser.press("ArrowDown");
    assert_eq!(browser.text("#story"), "It tries digit=1 at (0, 0).");

    // The last of the fruitless guesses is too late for all its calls to be kept.
    browser.evaluate("select(view.all.findLast(it => it.calls > 4 && leftOut(it) === it.calls - 1) ?? view.all.findLast(it => leftOut(it) > 0))");
    browser.press("Enter");
    says(browser, "#call", "Left out of this page: ");
    says(browser, "#tree .missing", " call");
}

fn phone(browser: &mut Chromium) {
    for button in ["#forward", "#forward", "#result", "#back"] {
        assert!(browser.shows(button), "{button}");
        browser.click(button, 1);
        for part in ["#toolbar", "#story", ".selected", ".board"] {
            assert!(browser.shows(part), "{part} after {button}");
        }
    }
    assert!(
        browser.evaluate("(it => it.scrollWidth <= it.clientWidth)(document.documentElement)")
            == true
    );
}

fn korean(browser: &mut Chromium) {
    says(browser, "#story", "이번 선택");
    // Without a Korean font, every syllable is the same box.
    let drawn = |letter: char| {
        format!(
            "(it => (it.getContext('2d').fillText('{letter}', 9, 20), it.toDataURL()))(document.createElement('canvas'))"
        )
    };
    let [first, second] = ['가', '뷁'].map(|letter| browser.evaluate(&drawn(letter)));
    assert!(first != second, "no Korean font is installed; Debian's is fonts-nanum");
}
