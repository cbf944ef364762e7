//! Records as people save, type and paste them.

use tristone::records::Notice;

use super::*;

#[test]
fn every_text_format_survives_editors_and_mail() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/records");
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let texts: Vec<_> = files
        .filter_map(|path| std::fs::read_to_string(path).ok())
        .collect();
    assert!(texts.len() >= 8);
    for clean in texts {
        let essence = |bytes: &[u8]| {
            let record = entry(bytes, None).record;
            (record.winner(), record.date, record.game)
        };
        let utf16 = format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let texts = [
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n  "),
            clean.trim().to_owned(),
            format!("\u{feff}{clean}"),
            format!("Club night, game 3 (Phone v Laptop; 2026-01-05)\n=====\n\n{clean}"),
            format!("# saved on the train\n{clean}\nWhat a game!\n"),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(
                essence(&bytes),
                essence(clean.as_bytes()),
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn a_morris_list_may_be_typed_in_any_style() {
    for typed in [
        "1.d6 f4 2.d2 b4 3.g4 d7 4.a4 a7 5.d5 g7xd2",
        " 1)  D6   F4\n 2)  D2   B4\n 3)  G4   D7\n 4)  A4   A7\n 5)  D5   G7XD2\n",
        "1 d6 f4\n2 d2 b4\n3 g4 d7\n4 a4 a7\n5 d5 g7xd2",
        "1: d6, f4\n2: d2, b4\n3: g4, d7\n4: a4, a7\n5: d5, g7×d2.",
        "d6\nf4\n\nd2\nb4\ng4\nd7\na4\na7\nd5\ng7\nxd2",
        "d6; f4; d2; b4; g4; d7; a4; a7; d5; g7 x d2",
        "1. d6 f4; 2. d2 b4; 3. g4 d7; 4. a4 a7; 5. d5 g7xd2;",
        "1.d6；2.f4；3.d2；4.b4；5.g4；6.d7；7.a4；8.a7；9.d5；10.g7xd2；好棋",
        "d6; f4 (a very good reply); (then) d2!;; b4 {solid; dull}; g4 d7;\na4; a7?; d5; g7xd2.",
        "5; 14; 20; 11; 15; 2; 10; 1; 8; 3x20",
        "1. d6 ; 0.35\nf4 ; 1... b4 was better\nd2 b4 ; good; g4 is next\ng4 d7 a4 a7 d5 g7xd2",
        "d6 f4 ; d2 is next\nd2 b4 # solid\ng4 d7 // hmm\na4 a7 (a blunder) d5 {too\nlate} g7xd2",
        "P1 vs P2\nd6 f4 d2 b4 g4 d7 a4 a7 d5 g7xd2",
        "[2026] Club\n1. d6 [!] f4 2. d2 b4 [solid] 3. g4 d7 4. a4 a7 5. d5 g7xd2",
        "Game 1: d6 f4 d2 b4 g4 d7 a4 a7 d5 g7xd2",
        "2026.01.05\n1. Round one\n1. d6 f4 2. d2 b4 3. g4 3... d7 4. a4 a7 5. d5 g7xd2",
        "* d6 f4\n* d2 b4\n* g4 d7\n* a4 a7\n* d5 g7xd2",
        "成三对局\nｄ６，ｆ４，ｄ２、ｂ４\u{3000}g4\u{a0}d7 a4 a7 d5 g7xd2",
        "5 14 20 11 15 2 10 1 8 3x20",
        "1\nd6\nf4\n2\nd2\nb4\n3\ng4\nd7\n4\na4\na7\n5\nd5\ng7xd2",
    ] {
        assert_eq!(turns(&entry(typed, None)), MORRIS, "{typed}");
    }
}

#[test]
fn a_game_may_be_run_together_or_wrapped() {
    assert_eq!(
        turns(&entry("(;GM[4] 第一局\n;B[hh]\n;W[ig])", None)),
        "h8 i9"
    );
    assert_eq!(turns(&entry("e6f4e3\nf6g5d6\ne7f5c5 64-0", None)), REVERSI);
    assert_eq!(
        turns(&entry("f5 d6 c5 f4\nd3 c3 c4", None)),
        "f5 d6 c5 f4 d3 c3 c4"
    );
    assert_eq!(
        turns(&entry(format!("{REVERSI} Black wins"), None)),
        REVERSI
    );
    assert_eq!(turns(&entry("h8i9j10a15", Some("renju"))), "h8 i9 j10 a15");
    let replaced = "a1 d6 d1 b4 g1xd6\nd6 f4 f2";
    assert_eq!(turns(&entry(replaced, None)), replaced.replace('\n', " "));
}

#[test]
fn games_are_told_apart_with_or_without_tags() {
    let both = ["f5 d6 c3 d3", "d3 c5 f6 f5"];
    for text in [
        "f5d6c3d3\nd3c5f6f5\n",
        "1. f5 d6 2. c3 d3\n\n1. d3 c5 2. f6 f5",
        "Game 1\nf5 d6\nc3 d3\nGame 2\n# a rematch\nd3 c5\nf6 f5",
        "Game 1: f5 d6 c3 d3\nGame 2: d3 c5 f6 f5",
        "Round 1 f5 d6 c3 d3\nRound 2 d3 c5 f6 f5",
        "Game 1: 1. f5 d6 2. c3 d3\nGame 2: 1. d3 c5 2. f6 f5",
        "f5; d6; c3; d3; 1-0\nd3; c5; f6; f5; 30-34",
        "f5 d6 c3 d3 1-0 d3 c5 f6 f5 *",
        "[Event \"a\"]\n1. f5 d6 2. c3 d3\n[Event \"b\"]\n1. d3 c5 2. f6 f5",
    ] {
        assert_eq!(outline(text, None), both, "{text}");
    }
    assert_eq!(
        outline(format!("{GOMOKU}\nc3 d4 e5"), Some("gomoku")),
        [GOMOKU, "c3 d4 e5"]
    );
    assert_eq!(
        outline("h8 i9 j10\nh8 g7 f6", Some("gomoku")),
        ["h8 i9 j10", "h8 g7 f6"]
    );
}

#[test]
fn prose_among_numbered_moves_is_skipped_with_a_notice() {
    let game = entry("1. f5 d6\nThe Tiger follows.\n2. c3 d3\nResult: 0-1", None);
    assert_eq!(turns(&game), "f5 d6 c3 d3");
    assert_eq!(game.notices, [Notice::Skipped("The Tiger follows.".into())]);
    assert!(game.record.is_over());
    let last = entry("1. f5 d6 2. c3\nthen d3", None);
    assert_eq!(last.notices, [Notice::Skipped("then d3".into())]);
    let labelled = entry("1. f5 d6\nthen 2. c3 d3 c4", None);
    assert_eq!(turns(&labelled), "f5 d6 c3 d3 c4");
    assert_eq!(labelled.notices, []);
}

#[test]
fn a_slip_is_reported_and_never_taken_for_a_title() {
    for (typed, slip) in [
        ("dd6 f4\nd2 b4", "turn 1, “dd6”"),
        ("1. dsix f4\n2. d2 b4", "turn 1, “dsix”"),
        ("1. d6 f4\n2. dtwo bfour\n3. g4 d7", "turn 3, “dtwo”"),
        ("d6; dd4; d2; b4", "turn 2, “dd4”"),
        ("d6; f4; dtwo; b4", "turn 3, “dtwo”"),
        ("d6; f4; d2 resigns", "turn 4, “resigns”"),
        ("d6 good move\nf4", "turn 2, “good”"),
        ("d6f4d2bfourg4", "turn 4, “bfourg4”"),
        (
            "1. d6 f4\n\u{1b}[32md2 b4 3. g4 d7 4. a4 a7\u{1b}[0m",
            "turn 3",
        ),
        ("1. 5 25", "turn 2, “25”"),
    ] {
        let message = refusal(typed, Some("morris"));
        assert!(message.contains(slip), "{message}");
    }
    for sgf in [
        "(;GM[4]\u{1b}[0m;B[hh];W[ii])",
        "(;GM[4];Bhh];W[ii])",
        "(;GM[4];B[hh];Wii])",
    ] {
        assert!(refusal(sgf, None).contains("cannot be read"), "{sgf}");
    }
}
