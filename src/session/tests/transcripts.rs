//! Whole games in each language, from `tests/transcripts`, and the commands that the manual lists.

use super::*;

/// Plays the lines of `transcript` that begin with "> ", and expects all the rest.
fn plays_as_written(bundle: Bundle, code: &str, transcript: &str) {
    let mut session = Session::new(Arc::new(bundle), Setup::default(), language(code)).unwrap();
    let mut played = session.opening().text + "\n";
    for line in transcript.lines().filter_map(|line| line.strip_prefix("> ")) {
        played += &format!("\n> {line}\n");
        played.extend(session.hear(line).into_iter().map(|reply| reply.text + "\n"));
    }
    for (played, written) in played.split("\n> ").zip(transcript.replace('\r', "").split("\n> ")) {
        assert_eq!(played, written);
    }
    assert_eq!(session.epilogue().map(|it| it.kind), Some(crate::model::EndingKind::End));
}

#[test]
fn english() {
    plays_as_written(mill(), "en", include_str!("../../../tests/transcripts/en.txt"));
}

#[test]
fn spanish() {
    plays_as_written(mill(), "es", include_str!("../../../tests/transcripts/es.txt"));
}

#[test]
fn catalan() {
    plays_as_written(mill(), "ca", include_str!("../../../tests/transcripts/ca.txt"));
}

#[test]
fn the_sample_with_rules_is_lost_and_then_won_in_each_language() {
    let tests = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    for code in ["en", "es", "ca"] {
        let transcript =
            std::fs::read_to_string(tests.join(format!("transcripts/soot-{code}.txt")));
        plays_as_written(soot(), code, &transcript.unwrap());
    }
}

#[test]
fn the_spellings_in_each_row_of_the_manual_do_the_same() {
    let page = include_str!("../../../docs/parser.md");
    let (tables, _) = page.split_once("## Sentences").unwrap();
    let rows: Vec<_> =
        tables.lines().filter(|row| row.starts_with('|') && row.contains('`')).collect();
    assert!(rows.len() > 30);
    let mut session = start(mill());
    session.hear("take lamp. north");
    for row in rows {
        let mut spellings = row.split('`').skip(1).step_by(2);
        let play = |line: &str| session.clone().apply(Input::Line(line.to_owned()));
        let first = play(spellings.next().unwrap());
        assert!(replies(first.clone()).iter().all(|it| it.kind != ReplyKind::Unknown), "{row}");
        spellings.for_each(|line| assert_eq!(play(line), first, "{line}"));
    }
}
