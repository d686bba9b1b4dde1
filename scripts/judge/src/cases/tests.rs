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
fn a_file_that_is_no_test_data_is_named_and_is_no_error() {
    for other in ["old/a.out", "input.txt", "test4.txt", "5.in.old", "1.sol", "main.res"] {
        let (cases, notes) = read(&format!("1.in 1.out {other}"));
        assert_eq!(cases, "1=1.out", "{other}");
        assert!(notes.contains(other), "{other}: {notes}");
    }
}

fn faults_in(folder: &Path) -> String {
    said(&find_cases(folder).with_lone_inputs(&Comparison::<()>::Boj).faults)
}

#[test]
fn data_that_cannot_be_run_is_a_fault() {
    for files in [
        "s/2.in s/02.ans",
        "s/big.in",
        "s/big.ans",
        "input3.txt",
        "in/big.txt",
        "inputB.txt inputA.txt outputA.txt output_b_.md",
        "t/02 t/01 t/01.a",
        "tests/01",
        "2.dat 2.txt 2.ans",
        "1.inp",
        "s/6.out s/6.ans s/6.in",
        "data.zip",
        "s/data.tar.gz",
    ] {
        let faults = faults_in(folder_of(&format!("1.in 1.out {files}")).path());
        let named = files.split(' ').take(2).any(|file| faults.contains(file));
        assert!(named, "{files}: {faults}");
    }
    let folder = folder_of("s/1.out");
    std::fs::write(folder.path().join("s/1.in"), b"1\0\n\0").unwrap();
    assert!(faults_in(folder.path()).contains("UTF-16"));
}

#[test]
#[cfg(unix)]
fn a_link_to_nothing_is_a_fault() {
    for link in ["secret", "2.in", "data.zip"] {
        let folder = folder_of("1.in 1.out");
        std::os::unix::fs::symlink("moved", folder.path().join(link)).unwrap();
        assert!(faults_in(folder.path()).contains(link), "{link}");
        assert!(faults_in(&folder.path().join(link)).contains(link), "{link}");
    }
}

#[test]
fn an_archive_that_is_unpacked_is_no_fault() {
    assert_eq!(faults_in(folder_of("d.tar.gz d/1.in d/1.out d/1.in.gz").path()), "");
    let folder = folder_of("s/1.in s/1.out");
    let entry = |name: &str| {
        [b"PK\x01\x02", &[0; 24][..], &[name.len() as u8], &[0; 17], name.as_bytes()].concat()
    };
    std::fs::write(folder.path().join("d.zip"), ["s/1.in", "s/1.out"].map(entry).concat()).unwrap();
    assert_eq!(faults_in(folder.path()), "");
    std::fs::write(folder.path().join("d.zip"), ["s/1.in", "s/2.in"].map(entry).concat()).unwrap();
    assert!(faults_in(folder.path()).contains("d.zip"));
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
        let judged =
            Vec::from_iter(cases.found.iter().flat_map(|it| it.expected.iter().chain([&it.input])));
        for file in files.iter().map(|file| &file[2..]) {
            let is_judged = judged.iter().any(|path| path.ends_with(file));
            assert!(
                is_judged || (said(&cases.notes) + &said(&cases.faults)).contains(file),
                "{file} of {files:?}"
            );
        }
    }
}
