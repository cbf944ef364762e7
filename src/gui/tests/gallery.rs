//! A tour of every screen, which checks each one and can draw them all.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use i_slint_backend_testing::AccessibleRole;
use slint::ComponentHandle;
use slint::platform::Key;

use super::board::shared_game;
use super::nearby::say;
use super::pages::paste;
use super::player::{Player, pass, play_both, take_turns};
use crate::gui::pages::learn::SAMPLE_GAME;
use crate::link::Lan;
use crate::store::{Language, Store, Theme};

const SIZES: [(u32, u32); 3] = [(320, 240), (1280, 800), (360, 720)];

type Stop<'a> = &'a dyn Fn(&Player, &str);

/// Taps each of `labels` and stops there.
fn visit(player: &Player, stop: Stop, name: &str, labels: &[&str]) {
    labels.iter().for_each(|label| player.tap(label));
    stop(player, name);
}

fn tour_the_pages(stop: Stop) {
    let player = &Player::alone();
    visit(player, stop, "home-new", &[]);
    visit(player, stop, "nearby-no-radio", &["Play nearby"]);
    visit(
        player,
        stop,
        "help-nearby",
        &["Can't find the other device?"],
    );
    visit(
        player,
        stop,
        "new-game",
        &["Back", "Back", "Play the computer"],
    );
    visit(player, stop, "rules-chengsan", &["Rules"]);
    visit(player, stop, "custom-rules", &["Back", "Custom rules"]);
    visit(
        player,
        stop,
        "new-game-morris",
        &["Back", "Back", "Morris", "Two on this device", "5 min"],
    );
    visit(
        player,
        stop,
        "new-game-gomoku",
        &["Back", "Gomoku", "Two on this device"],
    );
    visit(player, stop, "rules-renju", &["Renju", "Rules"]);
    visit(
        player,
        stop,
        "rules-reversi",
        &["Back", "Back", "Reversi", "How to play"],
    );
    visit(player, stop, "learn", &["Back", "Learn"]);
    player.scroll_to_the_end();
    visit(player, stop, "help", &["Playing and controls"]);
    visit(player, stop, "settings", &["Back", "Settings"]);
    player.scroll_to_the_end();
    visit(player, stop, "about", &["About Tristone"]);
    player.tap("Back");
    paste(player, "f5d6c3d3c4 1-0\nf5d6c3d3a1\n");
    visit(player, stop, "import", &[]);
    let lan = Arc::new(Lan::new(Some("127.0.0.1:0".into())));
    let player = &Player::with(
        Store::in_memory(),
        "A name as long as a name may be",
        vec![lan],
    );
    player.tap("Play nearby");
    player.write("Address and port", "here:there");
    player.press(Key::Return);
    player.see("Not connected");
    stop(player, "nearby-failed");
}

fn tour_the_boards(stop: Stop) {
    let player = &Player::alone();
    let leave = || (0..2).for_each(|_| player.tap("Back"));
    shared_game(player, "Cheng San Qi", &["10 min"]);
    player.skip(SAMPLE_GAME.split("xd6").next().unwrap());
    stop(player, "mill");
    leave();
    shared_game(player, "Reversi", &["None"]);
    player.skip("f5 d6 c3 d3 c4 f4 f6 f3 e6 e7 d7 g6 f8 f7 g5");
    stop(player, "reversi");
    leave();
    shared_game(player, "Gomoku", &["Renju"]);
    player.skip("g8 f9 i8 j9 h7 h6 h9 h10");
    visit(player, stop, "renju", &["g10"]);
    player.skip("i7 j6 f10 e11 j8 k8");
    visit(player, stop, "resign", &["Move numbers", "Resign"]);
    player.answer("Resign");
    player.tap("Back");
    shared_game(player, "Gomoku", &["Gomoku", "20"]);
    player.skip("j10 k10 k11 i9 l12 l10 m13 m10 n14");
    stop(player, "gomoku-won");
    player.tap("Back");
    for label in [
        "Morris",
        "Play the computer",
        "Twelve Men's Morris",
        "Start",
        "d6",
    ] {
        player.tap(label);
    }
    player.see("Your turn: place a stone");
    visit(player, stop, "computer", &[]);
    visit(player, stop, "leave", &["Back"]);
    player.tap("Back");
    player.tap("History");
    player.see("Reversi");
    visit(player, stop, "history", &[]);
    visit(player, stop, "replay", &["Reversi", "Previous"]);
    visit(player, stop, "export", &["Export"]);
}

fn tour_a_nearby_game(stop: Stop) {
    let (red, blue, link) = &Player::neighbours();
    let turns: Vec<_> = SAMPLE_GAME.split_whitespace().collect();
    let play = |range: std::ops::Range<usize>| {
        take_turns(red, blue, &turns[range].join(" "), Player::skip)
    };
    visit(
        red,
        stop,
        "hosting",
        &["Options", "30 min", "Start hosting"],
    );
    blue.see("Red phone");
    visit(blue, stop, "nearby", &[]);
    blue.tap("Red phone");
    blue.see("Codes match");
    stop(blue, "pairing");
    red.answer("Codes match");
    blue.answer("Codes match");
    play(0..12);
    stop(red, "placing");
    play(12..16);
    visit(red, stop, "removing", &["b6"]);
    play_both(red, blue, "xd6");
    play(17..22);
    blue.tap("Offer draw");
    say(blue, "Shall we call it a draw?");
    blue.tap("Close chat");
    red.see("Agree a draw?");
    visit(red, stop, "draw-offer", &["d6"]);
    red.answer("Decline");
    red.tap("d6");
    say(red, "Not yet, two more stops to go. 再下几步！");
    red.tap("Close chat");
    play(22..28);
    visit(red, stop, "moving", &["d2"]);
    red.tap("d2");
    link.set_in_range(false);
    red.see("Reconnecting...");
    stop(red, "link-lost");
    link.set_in_range(true);
    red.see("Linked");
    visit(blue, stop, "chat", &["Chat"]);
    blue.window.change(|state| state.sitting.chat_open = false);
    red.tap("Back");
    visit(red, stop, "home", &["Back"]);
    red.tap("Continue");
    red.see("Linked");
    play(28..turns.len());
    stop(red, "result");
}

/// Stops at each screen in each size, as it is once everything has come to rest.
fn tour(stop: &impl Fn(&Player, &str, (u32, u32))) {
    let at_each_size = |player: &Player, name: &str| {
        let chat_open = player.window.state.borrow().sitting.chat_open;
        for size in SIZES {
            player.resize(size.0, size.1);
            player
                .window
                .change(|state| state.sitting.chat_open = chat_open);
            (0..3).for_each(|_| pass(600));
            stop(player, name, size);
        }
    };
    tour_the_pages(&at_each_size);
    tour_the_boards(&at_each_size);
    tour_a_nearby_game(&at_each_size);
}

#[test]
fn every_control_has_a_label_and_fits_across_the_window() {
    tour(&|player, name, (width, _)| {
        assert_eq!(player.window.ui.window().size().width, width);
        let is_control = |role| matches!(role, AccessibleRole::Button | AccessibleRole::TextInput);
        let mut controls = player.elements();
        controls.retain(|element| element.accessible_role().is_some_and(is_control));
        assert!(!controls.is_empty(), "{name} has no controls");
        for control in controls {
            let label = control.accessible_label().unwrap_or_default();
            assert!(!label.is_empty(), "a control on {name} has no label");
            let middle = control.absolute_position().x + control.size().width / 2.0;
            let scrolls_sideways = name == "replay";
            assert!(
                scrolls_sideways || (12.0..width as f32 - 12.0).contains(&middle),
                "{label} is off {name} at {width}"
            );
        }
    });
}

/// `SCREENS` may name a part of the files' names, to draw only some.
#[test]
#[ignore = "writes every screen to target/screens"]
fn draw_every_screen() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/screens");
    fs::create_dir_all(&folder).unwrap();
    let wanted = env::var("SCREENS").unwrap_or_default();
    tour(&|player, name, (width, height)| {
        for (language, code) in [(Language::Chinese, "zh"), (Language::English, "en")] {
            for (theme, shade) in [(Theme::Dark, "dark"), (Theme::Light, "light")] {
                player.window.change(|state| {
                    state.configure(|settings| {
                        (settings.language, settings.theme) = (language, theme)
                    })
                });
                let file = format!("{name}-{width}x{height}-{code}-{shade}.png");
                if wanted.split(',').any(|part| file.contains(part)) {
                    player.until("the new look", || Some(()));
                    (0..2).for_each(|_| pass(300));
                    let mut png =
                        png::Encoder::new(File::create(folder.join(file)).unwrap(), width, height);
                    png.set_color(png::ColorType::Rgb);
                    png.set_compression(png::Compression::Fast);
                    png.write_header()
                        .unwrap()
                        .write_image_data(player.screenshot().as_bytes())
                        .unwrap();
                }
            }
        }
    });
}
