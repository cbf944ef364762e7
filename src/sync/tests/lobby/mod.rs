//! A real lobby on its real ledger, and real rooms that visit it, on virtual time.

mod admission;
mod owner;
mod returning;
mod tables;

use std::cell::Cell;
use std::collections::VecDeque;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::StdRng;
use tristone_proto::GameId;
use tristone_proto::lobby::{Denial, Order, Request, Score};

use super::super::room::Ticket;
use super::super::testing::Shelf;
use super::*;
use crate::store::{LobbyLedger, Store};

/// The two players of [`Club::playing`], and whoever comes next.
const X: usize = 0;
const O: usize = 1;
const THIRD: usize = 2;

#[derive(Clone)]
struct Disk {
    ledger: LobbyLedger,
    full: Rc<Cell<bool>>,
    writes: Rc<Cell<u32>>,
}

impl Ledger for Disk {
    fn read(&self) -> Result<Vec<Amendment>, ArchiveError> {
        self.ledger.read()
    }

    fn game(&self, id: GameId) -> Result<Option<SavedGame>, ArchiveError> {
        self.ledger.game(id)
    }

    fn amend(&mut self, amendments: &[Amendment]) -> Result<(), ArchiveError> {
        if self.full.get() {
            return Err(ArchiveError::Fault("The disk is full.".into()));
        }
        self.writes.set(self.writes.get() + 1);
        self.ledger.amend(amendments)
    }
}

struct Guest {
    room: Room<Shelf>,
    shelf: Shelf,
    identity: Identity,
    address: IpAddr,
    link: LinkId,
    /// Its link carries nothing, and neither end is told.
    cut_off: bool,
    inbox: VecDeque<Option<Vec<u8>>>,
    received: usize,
    notices: Vec<Notice>,
}

struct Club {
    lobby: Lobby<Disk>,
    disk: Disk,
    identity: Identity,
    charter: Charter,
    guests: Vec<Guest>,
    links: u64,
    now: Instant,
}

impl Club {
    fn with(change: impl FnOnce(&mut Charter)) -> Self {
        let mut charter = Charter {
            name: "Club".into(),
            password: None,
            limits: Limits::USUAL,
        };
        change(&mut charter);
        let ledger = Store::in_memory().ledger().unwrap();
        let disk = Disk {
            ledger,
            full: Rc::default(),
            writes: Rc::default(),
        };
        let (identity, now) = (Identity::from_secret([255; 32]), Instant::now());
        let lobby = Lobby::open(
            disk.clone(),
            identity.clone(),
            charter.clone(),
            StdRng::seed_from_u64(0),
            now,
        );
        Self {
            lobby: lobby.unwrap(),
            disk,
            identity,
            charter,
            guests: Vec::new(),
            links: 0,
            now,
        }
    }

    fn of(names: &[&str]) -> Self {
        let mut club = Self::with(|_| ());
        names.iter().for_each(|name| _ = club.enter(name));
        club
    }

    /// Red and Blue have begun a game at table 1, and Green is in the room.
    fn playing(terms: Terms) -> Self {
        let mut club = Self::of(&["Red", "Blue", "Green"]);
        club.request(X, Request::Create(terms.to_wire(), Some(Side::X.to_wire())))
            .unwrap();
        club.sit(O, 1, Side::O).unwrap();
        club
    }

    fn add(&mut self, name: &str) -> usize {
        let mut secret = [7; 32];
        secret[1..9].copy_from_slice(&self.guests.len().to_le_bytes());
        self.add_as(name, Identity::from_secret(secret), Shelf::default())
    }

    fn add_as(&mut self, name: &str, identity: Identity, shelf: Shelf) -> usize {
        let index = self.guests.len();
        let rng = StdRng::seed_from_u64(1 + index as u64);
        let mut room = Room::new(shelf.clone(), identity.clone(), name.into(), rng, self.now);
        *room.ticket() = Ticket {
            password: self.charter.password.clone(),
            chosen_name: true,
            ..Ticket::default()
        };
        self.guests.push(Guest {
            room,
            shelf,
            identity,
            address: [192, 0, 2, 1].into(),
            link: LinkId(0),
            cut_off: false,
            inbox: VecDeque::new(),
            received: 0,
            notices: Vec::new(),
        });
        index
    }

    fn enter(&mut self, name: &str) -> usize {
        let guest = self.add(name);
        self.dial(guest).unwrap();
        guest
    }

    fn open_link(&mut self, guest: usize) {
        self.links += 1;
        let (guest, link) = (&mut self.guests[guest], LinkId(self.links));
        let approach = guest
            .room
            .lobby_key()
            .map_or(Approach::Seek, Approach::Return);
        guest.room.link_lost(guest.link, self.now);
        guest.room.take_effects();
        (guest.link, guest.cut_off) = (link, false);
        guest.inbox.clear();
        guest.notices.clear();
        self.lobby.link_opened(link, Some(guest.address), self.now);
        guest.room.link_opened(link, approach, self.now);
    }

    fn dial(&mut self, guest: usize) -> Result<(), Parting> {
        self.open_link(guest);
        self.settle();
        self.parting(guest).map_or(Ok(()), Err)
    }

    fn parting(&self, guest: usize) -> Option<Parting> {
        self.guests[guest]
            .notices
            .iter()
            .find_map(|notice| match notice {
                Notice::Parted { parting, .. } => Some(parting.clone()),
                _ => None,
            })
    }

    fn drop_link(&mut self, guest: usize) {
        let guest = &mut self.guests[guest];
        self.lobby.link_lost(guest.link, self.now);
        guest.room.link_lost(guest.link, self.now);
        self.settle();
    }

    /// Kills the lobby, with whatever it had not committed.
    fn restart(&mut self) {
        let rng = StdRng::seed_from_u64(1_000 + self.links);
        let lobby = Lobby::open(
            self.disk.clone(),
            self.identity.clone(),
            self.charter.clone(),
            rng,
            self.now,
        );
        self.lobby = lobby.unwrap();
        self.guests
            .iter_mut()
            .for_each(|guest| guest.inbox.push_back(None));
    }

    /// Hands the lobby whatever the guests have sent.
    fn send_up(&mut self) -> bool {
        let mut sent = false;
        for guest in &mut self.guests {
            for effect in guest.room.take_effects() {
                sent = true;
                match effect {
                    Effect::Tell(notice) => guest.notices.push(notice),
                    _ if guest.cut_off => {}
                    Effect::Send(link, bytes) => self.lobby.link_received(link, &bytes, self.now),
                    Effect::Close(link) => self.lobby.link_lost(link, self.now),
                }
            }
        }
        sent
    }

    fn commit(&mut self) {
        for effect in self.lobby.commit().unwrap() {
            let (link, packet) = match effect {
                Effect::Send(link, bytes) => (link, Some(bytes)),
                Effect::Close(link) => (link, None),
                Effect::Tell(notice) => panic!("a lobby has nobody to tell of {notice:?}"),
            };
            let guest = self
                .guests
                .iter_mut()
                .find(|guest| guest.link == link && !guest.cut_off);
            guest
                .into_iter()
                .for_each(|guest| guest.inbox.push_back(packet.clone()));
        }
    }

    fn send_down(&mut self) -> bool {
        let mut sent = false;
        for guest in &mut self.guests {
            while let Some(packet) = guest.inbox.pop_front() {
                sent = true;
                guest.received += packet.as_ref().map_or(0, Vec::len);
                match packet {
                    Some(bytes) => guest.room.link_received(guest.link, &bytes, self.now),
                    None => guest.room.link_lost(guest.link, self.now),
                }
            }
        }
        sent
    }

    fn flow(&mut self) {
        for _ in 0..10_000 {
            let sent = self.send_up();
            self.commit();
            if !self.send_down() && !sent {
                return;
            }
        }
        panic!("the lobby never stops talking");
    }

    fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        self.flow();
        while self.now < until {
            self.now = until.min(self.now + Duration::from_millis(100));
            self.lobby.wake(self.now);
            self.guests
                .iter_mut()
                .for_each(|guest| guest.room.wake(self.now));
            self.flow();
        }
    }

    /// Long enough for the room's changes to be sent.
    fn settle(&mut self) {
        self.wait(Duration::from_millis(100));
    }

    /// The words of the refusal, if the guest's last request or intent got one.
    fn outcome(&mut self, guest: usize) -> Result<(), String> {
        self.settle();
        let refused = |notice: &mut Notice| matches!(notice, Notice::Refused(_));
        match self.guests[guest].notices.extract_if(.., refused).next() {
            Some(Notice::Refused(reason)) => Err(reason.to_string()),
            _ => Ok(()),
        }
    }

    fn request(&mut self, guest: usize, request: Request) -> Result<(), String> {
        self.guests[guest].room.request(request, self.now).unwrap();
        self.outcome(guest)
    }

    fn sit(&mut self, guest: usize, table: u32, side: Side) -> Result<(), String> {
        self.request(guest, Request::Sit(table, side.to_wire()))
    }

    fn submit(&mut self, guest: usize, deeds: Vec<Deed>) -> Result<(), Rejection> {
        let you = self.table(guest).role().you().unwrap_or(Side::X);
        self.guests[guest].room.submit(you, deeds, self.now)
    }

    fn ask(&mut self, guest: usize, deed: Deed) -> Result<(), String> {
        self.submit(guest, vec![deed])
            .map_err(|it| it.to_string())?;
        self.outcome(guest)
    }

    fn tap(&mut self, guest: usize, turn: &str) {
        let actions = self
            .table(guest)
            .log()
            .terms()
            .rules
            .parse_turn(turn)
            .unwrap();
        self.submit(
            guest,
            actions
                .into_iter()
                .map(|it| Deed::Act(it.to_wire()))
                .collect(),
        )
        .unwrap();
    }

    /// The first two guests play these turns, whoever's they are.
    fn play(&mut self, line: &str) {
        for turn in line.split_whitespace() {
            let table = self.table(X);
            self.tap(
                usize::from(table.role().you() != Some(table.log().game().side())),
                turn,
            );
            self.flow();
        }
    }

    fn table(&self, guest: usize) -> &Table {
        self.guests[guest].room.table().expect("a table")
    }

    fn turns(&self, guest: usize) -> String {
        self.table(guest).log().game().turn_texts().join(" ")
    }

    fn result(&self, guest: usize) -> Option<(Option<Side>, Ending)> {
        self.table(guest)
            .log()
            .verdict()
            .map(|verdict| (verdict.winner, verdict.ending))
    }

    fn visit(&self, guest: usize) -> &Visit {
        self.guests[guest].room.visit().expect("a visit")
    }

    fn people(&self, guest: usize) -> Vec<&str> {
        self.visit(guest)
            .directory
            .people
            .keys()
            .map(String::as_str)
            .collect()
    }

    fn seats(&self, guest: usize, table: u32) -> [Option<&str>; 2] {
        self.visit(guest).directory.tables[&table]
            .seats
            .each_ref()
            .map(Option::as_deref)
    }

    /// What the guest has been told that others said.
    fn heard(&self, guest: usize) -> Vec<&str> {
        let said = self.guests[guest]
            .notices
            .iter()
            .filter_map(|notice| match notice {
                Notice::Said(line) => Some(&line.text),
                Notice::Remarked {
                    remark:
                        Remark {
                            kind: RemarkKind::Chat(text),
                            ..
                        },
                    from: Some(_),
                } => Some(text),
                _ => None,
            });
        said.map(String::as_str).collect()
    }

    fn score(&self, name: &str) -> [u32; 3] {
        let standings = self.lobby.standings();
        let Score {
            wins,
            draws,
            losses,
        } = standings.iter().find(|row| row.name == name).unwrap().score;
        [wins, draws, losses]
    }
}

fn denied(denial: Denial) -> Result<(), String> {
    Err(describe_denial(denial).to_string())
}

fn refused(refusal: Refusal) -> Result<(), String> {
    Err(Rejection::from(refusal).to_string())
}

fn create() -> Request {
    Request::Create(Terms::default().to_wire(), None)
}

fn say(line: &str) -> Request {
    Request::Say(line.into())
}

fn one_minute() -> Terms {
    Terms {
        clock: parse_clock("1").unwrap(),
        ..Terms::default()
    }
}
