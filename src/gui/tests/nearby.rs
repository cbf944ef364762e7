//! Two windows over the simulated link.

use std::sync::Arc;

use futures::future::{self, BoxFuture};
use futures::stream::{self, BoxStream, StreamExt};
use i_slint_backend_testing::AccessibleRole;
use slint::platform::Key;

use super::player::{Player, pass, play_both};
use crate::app::Command;
use crate::gui::language::Language;
use crate::gui::pages::learn::SAMPLE_GAME;
use crate::link::{Advert, Hosting, Link, LinkError, Medium, Pipe, Sighting};
use crate::store::Store;

pub fn say(player: &Player, line: &str) {
    player.tap("Chat");
    pass(240);
    player.write("Message", line);
    player.press(Key::Return);
}

#[test]
fn two_windows_pair_play_a_whole_game_and_change_to_another() {
    let (ada, bo, _link) = Player::opponents();
    play_both(&ada, &bo, SAMPLE_GAME);
    pass(600);
    ada.see("You win");
    bo.see("You lose");
    bo.tap("Another game");
    bo.tap("Reversi");
    bo.tap("Propose this game");
    ada.answer("Rules");
    ada.see("Have more discs at the end");
    ada.answer("Accept");
    bo.see("Your turn: place a disc");
    ada.see("Bo is thinking");
}

#[test]
fn both_see_one_code_and_the_guest_reads_the_rules_before_accepting() {
    let (ada, bo, _link) = Player::neighbours();
    for choice in ["Options", "Morris", "Morabaraba", "Start hosting"] {
        ada.tap(choice);
    }
    bo.tap("Ada");
    bo.see("Morabaraba");
    bo.see("White, second");
    let code = bo
        .window
        .state
        .borrow()
        .view
        .meeting
        .clone()
        .unwrap()
        .code
        .unwrap();
    ada.see(&code);
    bo.see(&code);
    assert!(bo.window.state.borrow().view.table.is_none());
}

#[test]
fn a_takeback_names_its_target_and_can_be_withdrawn() {
    let (ada, bo, _link) = Player::opponents();
    play_both(&ada, &bo, "d6 f4 b4");
    ada.tap("Take back");
    assert_eq!(bo.description("Allow takeback?"), "Ada's b4, turn 3");
    ada.answer("Withdraw");
    bo.see_in_slot("Ada withdrew the takeback.");
    assert!(bo.find("Allow").is_none());
}

#[test]
fn consent_does_not_land_on_a_question_that_has_just_appeared() {
    let (ada, bo, _link) = Player::opponents();
    play_both(&ada, &bo, "d6 f4 b4");
    ada.tap("Take back");
    bo.see("Allow takeback?");
    pass(2000);
    ada.tap("Withdraw");
    ada.tap("Offer draw");
    bo.see("Agree a draw?");
    pass(100);
    bo.tap("Agree");
    assert_eq!(bo.table().verdict, None);
    bo.answer("Agree");
    assert_eq!(ada.until("the draw", || ada.table().verdict).winner, None);
}

#[test]
fn no_control_moves_when_the_link_drops_and_returns() {
    let (ada, bo, link) = Player::opponents();
    let places = || {
        ["a1", "g7", "Offer draw", "Resign", "Chat", "Rules", "Back"].map(|label| bo.centre(label))
    };
    let linked = places();
    for _ in 0..2 {
        link.set_in_range(false);
        bo.see("Reconnecting...");
        assert_eq!(places(), linked);
        link.set_in_range(true);
        bo.see("Linked");
        assert_eq!(places(), linked);
    }
    play_both(&ada, &bo, "d6 f4");
}

#[test]
fn opening_and_closing_chat_leaves_a_capture_pending() {
    let (ada, bo, _link) = Player::opponents();
    play_both(&ada, &bo, "a1 a7 d1 d7 g1");
    for _ in 0..20 {
        ada.tap("Chat");
        pass(240);
        ada.tap("Close chat");
    }
    ada.tap("a7");
    bo.see_in_slot("Ada played g1 and took a7.");
}

#[test]
fn chat_is_counted_until_it_is_read_and_can_be_muted() {
    let (ada, bo, _link) = Player::opponents();
    say(&ada, "好棋 {}");
    bo.until("a badge", || {
        (bo.description("Chat") == "Unread: 1").then_some(())
    });
    bo.tap("Chat");
    pass(240);
    bo.see("好棋 {}");
    bo.tap("Mute");
    bo.see("Unmute");
    assert!(bo.find("好棋 {}").is_none());
    bo.tap("Close chat");
    assert_eq!(bo.description("Chat"), "");
}

#[test]
fn a_flood_of_offers_and_chat_leaves_one_question_and_a_working_board() {
    let (ada, bo, _link) = Player::opponents();
    play_both(&ada, &bo, "d6");
    for line in 0..200 {
        ada.window
            .change(|state| state.send(Command::Chat(format!("line {line}"))));
        if line % 4 == 0 {
            ada.tap("Offer draw");
        }
    }
    bo.see("Agree a draw?");
    let is_agree = |label: &&slint::SharedString| *label == "Agree";
    assert_eq!(bo.labels().iter().filter(is_agree).count(), 1);
    play_both(&ada, &bo, "f4");
    bo.tap("Chat");
    pass(240);
    assert_eq!(
        bo.see("Mute").accessible_role(),
        Some(AccessibleRole::Button)
    );
}

#[test]
fn leaving_asks_and_a_kept_game_goes_on_later() {
    let (ada, bo, _link) = Player::opponents();
    play_both(&ada, &bo, "d6");
    bo.tap("Back");
    bo.answer("Keep");
    ada.see("Bo has left");
    bo.tap("Continue");
    bo.see("Linked");
    play_both(&ada, &bo, "f4");
}

/// A link that only ever has one trouble.
struct Broken(LinkError);

impl Link for Broken {
    fn medium(&self) -> Medium {
        Medium::Bluetooth
    }

    fn host(&self, _: Advert) -> BoxStream<'static, Hosting> {
        stream::iter([Hosting::Trouble(self.0.clone())])
            .chain(stream::pending())
            .boxed()
    }

    fn scan(&self) -> BoxStream<'static, Result<Vec<Sighting>, LinkError>> {
        stream::iter([Err(self.0.clone())])
            .chain(stream::pending())
            .boxed()
    }

    fn dial(&self, _: &str) -> BoxFuture<'static, Result<Pipe, LinkError>> {
        Box::pin(future::ready(Err(self.0.clone())))
    }
}

#[test]
fn each_trouble_with_the_radio_shows_its_own_advice_and_the_demo() {
    for trouble in [LinkError::NoAdapter, LinkError::RadioOff, LinkError::Denied] {
        let player = Player::with(
            Store::in_memory(),
            "Ada",
            vec![Arc::new(Broken(trouble.clone()))],
        );
        player.tap("Play nearby");
        player.see(&Language::English.write(&trouble.text()));
        player.see("Try the demo");
    }
}
