//! The loop that feeds the room and performs its effects.

use std::time::Instant;

use tokio::sync::mpsc;
use tristone_proto::{Deed, Farewell, GameId, MAX_NAME, Proposal};

use super::computer::{self, Computer};
use super::neighbours::{Neighbours, News, Route, hint};
use super::pipes::Pipes;
use super::redial::Quest;
use super::{
    Command, Config, Library, Nearby, Presence, Summary, Update, View, seat, sleep_until_some,
};
use crate::games::{Action, Game, Side};
use crate::link::{Advert, Medium};
use crate::store::{Device, Settings, Store};
use crate::sync::{
    Approach, Effect, Key, LinkId, Notice, Parting, Rejection, RemarkKind, Room, Table, Wire,
    player_name,
};
use crate::text::{Text, text};

const CONTINUABLE: usize = 8;

pub(super) struct Controller {
    room: Room<Store>,
    store: Store,
    key: Key,
    pipes: Pipes,
    neighbours: Neighbours,
    quest: Option<Quest>,
    computer: Computer,

    commands: u64,
    notices: Vec<Notice>,
    settings: Settings,
    given_name: Option<String>,
    devices: Vec<Device>,
    /// `None` once it may be out of date.
    unfinished: Option<Vec<Summary>>,
    unsaved: Option<Text>,
    scanning: bool,
    muted: bool,
    failure: Option<Text>,
    opponent_left: bool,
}

impl Controller {
    pub fn new(config: Config) -> Result<Self, Text> {
        let Config {
            store,
            links,
            name,
            pace,
            weights,
            unsaved,
        } = config;
        let given_name = name.as_deref().map(player_name).transpose()?;
        let (identity, settings) = (store.identity()?, store.settings()?);
        let name = own_name(given_name.as_ref(), &settings);
        Ok(Self {
            key: identity.key,
            room: Room::new(
                store.clone(),
                identity,
                name,
                rand::make_rng(),
                Instant::now(),
            ),
            devices: store.devices()?,
            computer: Computer::new(pace, store.cache(), weights),
            store,
            pipes: Pipes::default(),
            neighbours: Neighbours::new(links),
            quest: None,
            commands: 0,
            notices: Vec::new(),
            settings,
            given_name,
            unfinished: None,
            unsaved,
            scanning: false,
            muted: false,
            failure: None,
            opponent_left: false,
        })
    }

    pub async fn run(
        &mut self,
        commands: &mut mpsc::Receiver<Command>,
        updates: &mpsc::Sender<Update>,
    ) {
        let mut changed = true;
        loop {
            let now = Instant::now();
            changed |= self.follow_up(now);
            if changed {
                let view = Update::View(Box::new(self.view(now)));
                for update in std::mem::take(&mut self.notices)
                    .into_iter()
                    .map(Update::Notice)
                    .chain([view])
                {
                    // A front end that no longer listens may still send commands.
                    let _ = updates.send(update).await;
                }
            }

            let redial = self.quest.as_ref().and_then(|quest| quest.deadline(now));
            let deadline = self.room.deadline().into_iter().chain(redial).min();
            let before = self.outline();
            changed = true;
            tokio::select! {
                Some(command) = commands.recv() => self.obey(command),
                news = self.neighbours.news() => self.hear(news),
                turn = self.computer.turn() => self.play_for_computer(turn),
                (link, bytes) = self.pipes.receive() => {
                    match bytes {
                        Some(bytes) => self.room.link_received(link, &bytes, Instant::now()),
                        None => self.room.link_lost(link, Instant::now()),
                    }
                    changed = self.outline() != before;
                }
                () = sleep_until_some(deadline) => {
                    self.room.wake(Instant::now());
                    changed = self.outline() != before;
                }
            }
        }
    }

    /// Carries out the commands that are still queued, and says goodbye.
    pub async fn shut_down(&mut self, commands: &mut mpsc::Receiver<Command>) {
        while let Ok(command) = commands.try_recv() {
            self.obey(command);
        }
        self.leave();
        self.follow_up(Instant::now());
        self.pipes.finish_closing().await;
    }

    /// Whatever the room can change without a notice. A heartbeat changes none of it, and so wakes
    /// no window.
    fn outline(&self) -> impl PartialEq + use<> {
        let table = self
            .room
            .table()
            .map(|it| (it.id(), it.log().last(), it.is_pending()));
        (table, self.room.live_link(), self.room.meeting())
    }

    fn obey(&mut self, command: Command) {
        self.commands += 1;
        self.computer.nudge();
        if let Err(reason) = self.try_obey(command, Instant::now()) {
            self.notices.push(Notice::Refused(reason));
        }
    }

    fn try_obey(&mut self, command: Command, now: Instant) -> Result<(), Text> {
        match command {
            Command::NewGame {
                terms,
                opponent,
                from,
            } => {
                let from = from.unwrap_or_else(|| Game::new(terms.rules));
                self.room
                    .begin(terms, seat::role_against(opponent), &from, now)?;
                self.forget_quest();
            }
            Command::Continue(game) => self.continue_game(game, now)?,
            Command::Leave => self.leave(),
            Command::Host { terms, side } => {
                self.leave();
                self.room.host(terms, side);
            }
            Command::Scan(scan) => self.scanning = scan,
            Command::Join { medium, address } => {
                self.leave();
                let expected = self
                    .devices
                    .iter()
                    .any(|it| it.address.as_ref() == Some(&address));
                self.quest = Some(Quest::seek(Route { medium, address }, expected, now));
            }
            Command::Meet(accept) => self.room.meet(accept, now),

            Command::Play(actions) => self.submit(acts(actions))?,
            Command::Chat(line) => self.submit(vec![Deed::Chat(line)])?,
            Command::OfferDraw => self.submit(vec![Deed::Offer(Proposal::Draw)])?,
            Command::AskUndo => {
                self.submit(vec![
                    seat::undo_request(self.table()?).map_err(Rejection::from)?,
                ])?;
            }
            Command::Rematch(terms) => {
                let terms = terms.unwrap_or(self.table()?.log().terms());
                self.submit(vec![Deed::Offer(Proposal::Rematch(terms.to_wire()))])?;
            }
            Command::Accept(number) => self.submit(vec![Deed::Accept(number)])?,
            Command::Decline(number) => self.submit(vec![Deed::Decline(number)])?,
            Command::Withdraw(number) => self.submit(vec![Deed::Withdraw(number)])?,
            Command::Resign => self.submit(vec![Deed::Resign])?,
            Command::Mute(muted) => self.muted = muted,

            Command::Configure(settings) => self.configure(settings)?,
            Command::Forget(key) => {
                self.store.forget(key)?;
                self.devices = self.store.devices()?;
            }
            Command::Delete(game) => {
                if self.room.table().is_some_and(|table| table.id() == game) {
                    self.leave();
                }
                self.store.delete(game)?;
                self.unfinished = None;
            }
        }
        Ok(())
    }

    fn table(&self) -> Result<&Table, Text> {
        self.room.table().ok_or_else(|| text!("No game is open."))
    }

    fn submit(&mut self, deeds: Vec<Deed>) -> Result<(), Text> {
        let by = seat::author(self.table()?, deeds.first());
        self.room.submit(by, deeds, Instant::now())?;
        if let Some((side, answer)) = seat::ready_answer(self.table()?, &self.computer) {
            self.room.submit(side, vec![answer], Instant::now())?;
        }
        Ok(())
    }

    fn play_for_computer(&mut self, turn: Result<Vec<Action>, Text>) {
        let Some((side, _)) = self.room.table().and_then(computer::seat) else {
            return;
        };
        let played =
            turn.and_then(|turn| Ok(self.room.submit(side, acts(turn), Instant::now())?));
        self.notices.extend(played.err().map(Notice::Fault));
    }

    fn continue_game(&mut self, game: GameId, now: Instant) -> Result<(), Text> {
        self.room.open(game, now)?;
        self.forget_quest();
        let table = self.table()?;
        let (role, terms) = (table.role(), table.log().terms());
        match role.opponent() {
            Some(opponent) if role.is_guest() => {
                let device = self.devices.iter().find(|device| device.key == opponent);
                let address = device.and_then(|device| device.address.clone());
                let route = address.map(|address| Route {
                    medium: Medium::Lan,
                    address,
                });
                self.quest = Some(Quest::return_to(opponent, route, now));
            }
            Some(_) => self.room.host(terms, role.you().unwrap_or(Side::X)),
            None => {}
        }
        Ok(())
    }

    fn leave(&mut self) {
        self.room.leave(Instant::now());
        self.forget_quest();
    }

    fn forget_quest(&mut self) {
        self.neighbours.stop_dialling();
        (self.quest, self.failure, self.unfinished) = (None, None, None);
        (self.muted, self.opponent_left) = (false, false);
    }

    fn configure(&mut self, mut settings: Settings) -> Result<(), Text> {
        settings.name = settings.name.as_deref().map(player_name).transpose()?;
        if settings.name != self.settings.name {
            self.given_name = None;
        }
        // The choice holds for this run even if it cannot be saved.
        self.settings = settings;
        self.room.rename(self.name());
        Ok(self.store.configure(&self.settings)?)
    }

    fn name(&self) -> String {
        own_name(self.given_name.as_ref(), &self.settings)
    }

    fn hear(&mut self, news: News) {
        let now = Instant::now();
        match (news, &mut self.quest) {
            (News::Joined(medium, pipe), _) => {
                self.room
                    .link_opened(self.pipes.add(medium, pipe), Approach::Answer, now);
            }
            (News::Dialled(route, Ok(pipe)), Some(quest)) => {
                self.neighbours.stop_dialling();
                let link = self.pipes.add(route.medium, pipe);
                self.room.link_opened(link, quest.opened(link, route), now);
            }
            (News::Dialled(_, Err(error)), Some(quest)) => {
                if !quest.missed(now) {
                    (self.quest, self.failure) = (None, Some(error.text()));
                }
            }
            (News::Dialled(..), None) | (News::Changed, _) => {}
        }
    }

    /// Performs the room's effects, and brings the links and the computer in line with it. Says
    /// whether there is anything to tell.
    fn follow_up(&mut self, now: Instant) -> bool {
        while let effects = self.room.take_effects()
            && !effects.is_empty()
        {
            for effect in effects {
                match effect {
                    Effect::Send(link, bytes) => {
                        if !self.pipes.send(link, bytes) {
                            self.room.link_lost(link, now);
                        }
                    }
                    Effect::Close(link) => self.pipes.close(link),
                    Effect::Tell(notice) => self.notice(notice, now),
                }
            }
        }
        self.computer.watch(self.room.table(), now);
        let advert = |rules| Advert {
            name: self.name(),
            hint: hint(self.key, rules),
        };
        self.neighbours
            .advertise(self.room.hosting().map(|(terms, _)| advert(terms.rules)));
        self.neighbours
            .scan(self.scanning || self.quest.as_ref().is_some_and(Quest::needs_scan));
        if let Some(quest) = &mut self.quest {
            quest.pursue(&mut self.neighbours, now);
        }
        !self.notices.is_empty()
    }

    fn notice(&mut self, notice: Notice, now: Instant) {
        match &notice {
            Notice::Meeting(_) => self.failure = None,
            Notice::Connected { link, key, name } => {
                (self.failure, self.opponent_left) = (None, false);
                if let Err(error) = self.note_device(*link, *key, name) {
                    self.notices.push(Notice::Fault(error));
                }
            }
            Notice::Parted {
                link,
                peer,
                parting,
            } => self.parted(*link, peer.is_some(), parting, now),
            Notice::Remarked {
                remark,
                from: Some(_),
            } if self.muted && matches!(remark.kind, RemarkKind::Chat(_)) => {
                return;
            }
            _ => {}
        }
        self.notices.push(notice);
    }

    fn note_device(&mut self, link: LinkId, key: Key, name: &str) -> Result<(), Text> {
        let route = self
            .quest
            .as_mut()
            .filter(|quest| quest.owns(link))
            .and_then(Quest::connected);
        if let Some(Route {
            medium: Medium::Lan,
            address,
        }) = route.cloned()
        {
            self.store.save_device(&Device {
                key,
                name: name.to_owned(),
                address: Some(address),
            })?;
        }
        self.devices = self.store.devices()?;
        Ok(())
    }

    fn parted(&mut self, link: LinkId, was_connected: bool, parting: &Parting, now: Instant) {
        if was_connected {
            self.opponent_left = *parting == Parting::They(Farewell::Leaving);
        }
        let table = self.room.table();
        match self.quest.as_mut().filter(|quest| quest.owns(link)) {
            Some(quest) => {
                if !quest.parted(
                    parting,
                    table.and_then(|table| table.role().opponent()),
                    now,
                ) {
                    (self.quest, self.failure) = (None, Some(parting.text()));
                }
            }
            // A stranger's troubles are no news during a game.
            None if parting.is_final()
                && self.room.hosting().is_some()
                && (was_connected || table.is_none()) =>
            {
                self.failure = Some(parting.text());
            }
            None => {}
        }
        if let Parting::Storage(error) = parting {
            self.notices.push(Notice::Fault(error.text()));
        }
    }

    fn view(&mut self, now: Instant) -> View {
        if self.room.table().is_some() {
            self.unfinished = None;
        } else if self.unfinished.is_none() {
            let games = Library::new(self.store.clone()).unfinished(CONTINUABLE, |_| true);
            self.notices.extend(
                games
                    .as_ref()
                    .err()
                    .map(|error| Notice::Fault(error.text())),
            );
            self.unfinished = Some(games.unwrap_or_default());
        }
        let table = self
            .room
            .table()
            .map(|table| seat::view(table, self.presence(), self.muted, now));
        let meeting = self.room.meeting();
        let hosts = self.neighbours.hosts(&self.devices);
        let chosen = self.quest.as_ref().and_then(Quest::chosen);
        let joining = chosen
            .filter(|_| table.is_none() && meeting.is_none())
            .map(|route| {
                let host = hosts.iter().find(|host| host.address == route.address);
                host.map_or(&route.address, |host| &host.name).clone()
            });
        View {
            commands: self.commands,
            settings: self.settings.clone(),
            name: self.name(),
            unsaved: self.unsaved.clone(),
            unfinished: self.unfinished.clone().unwrap_or_default(),
            devices: self.devices.clone(),
            nearby: Nearby {
                links: self.neighbours.links(),
                hosting: self.room.hosting(),
                hosts,
                joining,
                failure: self.failure.clone(),
            },
            meeting,
            table,
            thinking: self.computer.is_thinking(),
        }
    }

    fn presence(&self) -> Presence {
        let given_up = self
            .failure
            .clone()
            .filter(|_| self.room.hosting().is_none());
        match (
            self.room
                .trusted_link()
                .and_then(|link| self.pipes.medium(link)),
            given_up,
        ) {
            (Some(medium), _) => Presence::Linked(medium),
            (None, Some(reason)) => Presence::Stopped(reason),
            (None, None) => Presence::Reconnecting {
                left: self.opponent_left,
            },
        }
    }
}

fn acts(actions: Vec<Action>) -> Vec<Deed> {
    actions
        .into_iter()
        .map(|action| Deed::Act(action.to_wire()))
        .collect()
}

fn own_name(given: Option<&String>, settings: &Settings) -> String {
    let device = || {
        let host: String = gethostname::gethostname()
            .to_string_lossy()
            .chars()
            .take(MAX_NAME)
            .collect();
        player_name(&host).unwrap_or_else(|_| "Tristone".to_owned())
    };
    given
        .or(settings.name.as_ref())
        .cloned()
        .unwrap_or_else(device)
}
