use super::*;

/// Each file holds its own name.
fn folder_of(files: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split_whitespace() {
        boj_files::write_atomic(&folder.path().join(file), file).unwrap();
    }
    folder
}

/// Each case as `name=answer`, and the notes.
fn read(files: &str) -> (String, String) {
    let folder = folder_of(files);
    let cases = find_cases(folder.path()).with_lone_inputs(&Comparison::<()>::Boj);
    let show = |case: &Case| {
        let answer = case.expected.as_ref().map(|path| std::fs::read_to_string(path).unwrap());
        format!("{}={}", case.name, answer.unwrap_or_default())
    };
    let shown = Vec::from_iter(cases.whole(Answers::Required).unwrap().iter().map(show));
    (shown.join(" "), said(&cases.notes))
}

fn said(flaws: &[Flaw]) -> String {
    Vec::from_iter(flaws.iter().map(Flaw::to_string)).join("\n").replace('\\', "/")
}

#[test]
fn numbers_are_ordered_by_value() {
    let names = ["", "01", "1", "1a", "2", "10", "99999999999999999999999", "a", "a2", "a10", "예"];
    for (at, left) in names.iter().enumerate() {
        assert!(names[at + 1..].iter().all(|right| natural_order(left, right).is_lt()), "{left}");
    }
}

#[test]
fn every_layout_is_paired_with_no_note() {
    for (files, cases) in [
        ("10.in 10.ans 2.a.IN 2.a.out.txt ._10.in notes.txt 10.in~", "2.a=2.a.out.txt 10=10.ans"),
        ("a/b/1.in a/b/1.ans a/1.in a/1.out a/1.desc __MACOSX/1.in", "a/1=a/1.out a/b/1=a/b/1.ans"),
        ("in/a.in out/a.out in/README.txt out/README.txt", "in/a=out/a.out"),
        (
            "x/Input/no_answer.txt x/OUTPUT/no_answer.txt",
            "x/Input/no_answer=x/OUTPUT/no_answer.txt",
        ),
        ("input/input00.txt output/output00.txt", "input/input00=output/output00.txt"),
        (
            "input1.txt output1.txt INPUT11.TXT Output11.txt",
            "INPUT11=Output11.txt input1=output1.txt",
        ),
        ("tests/01 tests/01.a 02.dat 02.ans gen.py", "02.dat=02.ans tests/01=tests/01.a"),
        ("t.in.1 t.out.1 t.in.1a t.out.1a", "t.in.1=t.out.1 t.in.1a=t.out.1a"),
        ("A.IN a.out I.3 O.3", "A=a.out I.3=O.3"),
        ("sampleInput1 sample_expected_output1", "sampleInput1=sample_expected_output1"),
        ("예제입력1.txt 예제출력1.txt", "예제입력1=예제출력1.txt"),
        ("big/1.in big/1.unchecked 2.in 2.unchecked", "2= big/1="),
    ] {
        assert_eq!(read(files), (cases.to_owned(), String::new()), "{files}");
    }
}

#[test]
fn any_other_file_that_looks_like_a_case_is_named_and_is_no_error() {
    for others in [
        "old/2.in",
        "old/a.out",
        "input3.txt",
        "test4.txt",
        "data.zip",
        "data.7z",
        "5.in.old",
        "1.sol",
        "s/6.out s/6.ans",
    ] {
        let beside = if others.starts_with("s/") { "s/6.in" } else { "" };
        let (cases, notes) = read(&format!("1.in 1.out {others} {beside}"));
        assert_eq!(cases, "1=1.out", "{others}");
        assert!(others.split(' ').all(|file| notes.contains(file)), "{others}: {notes}");
    }
    let folder = folder_of("s/1.out");
    std::fs::write(folder.path().join("s/1.in"), b"1\0\n\0").unwrap();
    let cases = find_cases(folder.path());
    assert!(cases.is_empty() && said(&cases.notes).contains("UTF-16"), "{cases:?}");
}

#[test]
fn a_lone_input_runs_where_no_answer_is_needed() {
    let count = |files: &str, comparison: Comparison<()>| {
        find_cases(folder_of(files).path()).with_lone_inputs(&comparison).found.len()
    };
    let checker = || Comparison::Checker((), crate::Protocol::Boj);
    assert_eq!(count("1.in s/2.in input.txt", checker()), 2);
    assert_eq!(count("1.in 1.out s/2.in", checker()), 1);
    assert_eq!(
        count("1.in 1.out s/2.in", Comparison::Interactor((), crate::Protocol::Boj, None)),
        2
    );
    assert_eq!(count("input1.txt input2.txt", checker()), 2);
}

#[test]
fn two_different_answers_are_refused() {
    let cases = find_cases(folder_of("a.in a.out a.ans").path());
    let error = cases.whole(Answers::Required).unwrap_err();
    assert!(error.to_string().ends_with("differ; keep one of them"), "{error}");
}

#[test]
fn a_name_is_taken_in_any_layout() {
    let folder = folder_of("a_1.IN b.in.txt in/c.txt d d.a input5.txt secret/e.in");
    let is_taken = |name: &str| is_case_name_taken(folder.path(), name);
    assert!(["A_1", "b", "c", "d", "5", "input5"].into_iter().all(is_taken));
    assert!(!["a1", "e", "6"].into_iter().any(is_taken));
}

#[test]
fn random_names_are_judged_or_named() {
    const PIECES: [&str; 12] =
        ["in", "OUT", "input", "ans", "1", "2", ".", ".", "_", "입력", "a", ".txt"];
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..200 {
        let mut name =
            || String::from_iter((0..random.usize(1..4)).map(|_| PIECES[random.usize(..12)]));
        let files = Vec::from_iter(
            (0..6).map(|_| format!("s/x{}1.{}", name(), ["in", "out"][name().len() % 2])),
        );
        let folder = folder_of(&files.join(" "));
        let cases = find_cases(folder.path()).with_lone_inputs(&Comparison::<()>::Boj);
        assert_eq!(cases.faults, []);
        let judged =
            Vec::from_iter(cases.found.iter().flat_map(|it| it.expected.iter().chain([&it.input])));
        for file in files.iter().map(|file| &file[2..]) {
            let is_judged = judged.iter().any(|path| path.ends_with(file));
            assert!(is_judged || said(&cases.notes).contains(file), "{file} of {files:?}");
        }
    }
}
