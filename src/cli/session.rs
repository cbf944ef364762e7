//! A game in the terminal: lines go to the app, and its updates go to the narrator.

use std::io::{self, BufRead, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::thread;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::Failure;
use super::line::{self, HELP, Line};
use super::narrator::{Narrator, describe_board};
use crate::app::{
    App, Command, Config, Host, LinkView, Mode, Presence, TableView, Update, Updates, View,
};
use crate::sync::Notice;

/// Room for the longest chat line in any script.
const MAX_LINE: usize = 4096;
/// How long to look for other hosts before settling on the only one, unless it is the one wanted.
const LOOK_AROUND: Duration = Duration::from_secs(2);
const SEARCH_TIME: Duration = Duration::from_secs(45);
/// A Bluetooth advert may cut a name to these lengths in bytes: a phone's, and a desktop's.
const ADVERTISED_NAME: [RangeInclusive<usize>; 2] = [10..=13, 22..=usize::MAX];

pub(super) enum Opening {
    Command(Command),
    /// Scan for the host of this name, or for the only one.
    Search(Option<String>),
}

enum Input {
    Line(String),
    Unreadable(String),
    End,
}

struct Search {
    name: Option<String>,
    /// When to choose among the hosts seen, or to give up if there are none.
    until: Instant,
    sighted: bool,
}

pub(super) struct Session {
    app: App,
    narrator: Narrator,
    view: View,
    /// Notices wait for their view, which says whom they speak of.
    notices: Vec<Notice>,
    sent: u64,
    search: Option<Search>,
    /// The opening has come to something: a board, a question, or a place to be joined at.
    under_way: bool,
    resigning: bool,
}

impl Session {
    pub fn run(config: Config, opening: Opening, json: bool) -> Result<(), Failure> {
        let (app, updates) = App::start(config)?;
        let mut session = Self {
            app,
            narrator: Narrator { json },
            view: View::default(),
            notices: Vec::new(),
            sent: 0,
            search: None,
            under_way: false,
            resigning: false,
        };
        match opening {
            Opening::Command(command) => session.send(command),
            Opening::Search(name) => {
                session.narrator.aside("Looking for a host...")?;
                session.search = Some(Search {
                    name,
                    until: Instant::now() + SEARCH_TIME,
                    sighted: false,
                });
                session.send(Command::Scan(true));
            }
        }
        super::block_on(session.converse(updates))?
    }

    async fn converse(&mut self, mut updates: Updates) -> Result<(), Failure> {
        let (mut lines, mut held) = (read_lines(), None);
        let mut interrupted = std::pin::pin!(tokio::signal::ctrl_c());
        loop {
            if let Some(input) = held.take_if(|input| self.is_ready_for(input))
                && !self.take(input)?
            {
                return self.farewell();
            }
            let search_ends = self.search.as_ref().map(|search| search.until);
            tokio::select! {
                biased;
                Ok(()) = &mut interrupted => return self.farewell(),
                update = updates.recv() => match update {
                    Some(Update::Notice(notice)) => self.notices.push(notice),
                    Some(Update::View(view)) => self.show(*view)?,
                    None => return Err(Failure::Failed("The game stopped unexpectedly.".into())),
                },
                input = lines.recv(), if held.is_none() => held = Some(input.unwrap_or(Input::End)),
                () = sleep_until(search_ends.unwrap_or_else(Instant::now)), if search_ends.is_some() => {
                    self.choose_host()?;
                }
            }
        }
    }

    /// Lines that were typed ahead, or piped in, wait for the outcome of the ones before them.
    fn is_ready_for(&self, input: &Input) -> bool {
        let table = self.view.table.as_ref();
        let in_the_air = self.view.meeting.is_none()
            && table.is_some_and(|it| it.pending && !it.disputed && is_linked(it));
        let thinking = self.view.thinking;
        let waits = match input {
            Input::Line(line) if line.trim_start().starts_with('/') => false,
            Input::Line(_) => thinking,
            Input::Unreadable(_) => false,
            Input::End => thinking || !self.under_way,
        };
        self.view.commands == self.sent && !in_the_air && !waits
    }

    /// Says whether to go on.
    fn take(&mut self, input: Input) -> Result<bool, Failure> {
        let line = match input {
            Input::Line(line) => line::parse(&line, &self.view),
            Input::Unreadable(reason) => Err(reason),
            Input::End => return Ok(false),
        };
        let confirmed =
            std::mem::take(&mut self.resigning) || self.narrator.json || !io::stdin().is_terminal();
        match (line, line::table(&self.view)) {
            (Ok(None), _) => {}
            (Ok(Some(Line::Quit)), _) => return Ok(false),
            (Ok(Some(Line::Command(Command::Resign))), Ok(table))
                if !confirmed && table.verdict.is_none() =>
            {
                self.resigning = true;
                self.narrator
                    .aside("Really resign? It counts as a loss. Type /resign again.")?;
            }
            (Ok(Some(Line::Command(command))), _) => self.send(command),
            (Ok(Some(Line::Help)), _) => self.narrator.aside(HELP)?,
            (Err(message), _) | (_, Err(message)) => self.narrator.error(&message)?,
            (Ok(Some(Line::Board)), Ok(table)) => {
                self.narrator.aside(&describe_board(
                    &table.game,
                    table.you,
                    table.verdict.is_some(),
                    Some(table),
                ))?;
            }
            (Ok(Some(Line::Moves)), Ok(table)) => {
                let turns = table.game.legal_turns();
                let turns: Vec<_> = turns
                    .iter()
                    .map(|turn| table.terms.rules.turn_text(turn))
                    .collect();
                self.narrator.aside(&turns.join(" "))?;
            }
        }
        Ok(true)
    }

    fn send(&mut self, command: Command) {
        self.sent += 1;
        self.app.send(command);
    }

    fn show(&mut self, view: View) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.view, view);
        if before.table.is_none() && self.view.table.is_some() {
            self.narrator.aside(HELP)?;
        }
        for notice in std::mem::take(&mut self.notices) {
            if let Notice::Refused(reason) = &notice
                && self.view.commands == 1
            {
                return Err(reason.clone().into());
            }
            self.narrator.notice(&notice, &self.view)?;
        }
        let waiting = |table: &TableView| table.pending && !is_linked(table);
        if self.view.commands > before.commands && self.view.table.as_ref().is_some_and(waiting) {
            self.narrator
                .aside("Saved here. It will be sent when the link is back.")?;
        }
        for (index, link) in self.view.nearby.links.clone().into_iter().enumerate() {
            self.show_link(&link, before.nearby.links.get(index))?;
        }
        self.under_way |= self.view.table.is_some() || self.view.meeting.is_some();

        match &self.view.nearby.failure {
            Some(failure) if self.view.nearby.hosting.is_none() => Err(failure.clone().into()),
            Some(failure) if before.nearby.failure.as_ref() != Some(failure) => {
                self.narrator.error(&failure.to_string())
            }
            _ => self.look_at_hosts(),
        }
    }

    /// Trouble ends a session that has not got going. Later it is only reported, since it may pass.
    fn show_link(&mut self, link: &LinkView, before: Option<&LinkView>) -> Result<(), Failure> {
        if let Some(address) = &link.listening
            && before.is_none_or(|before| before.listening != link.listening)
        {
            self.under_way = true;
            self.narrator.listening(address)?;
        }
        let links = &self.view.nearby.links;
        match &link.trouble {
            Some(trouble) if !self.under_way && links.iter().all(|link| link.trouble.is_some()) => {
                Err(trouble.clone().into())
            }
            Some(trouble) if before.is_none_or(|before| before.trouble != link.trouble) => {
                self.narrator.error(&trouble.to_string())
            }
            _ => Ok(()),
        }
    }

    fn look_at_hosts(&mut self) -> Result<(), Failure> {
        let Some(search) = &mut self.search else {
            return Ok(());
        };
        let hosts = candidates(&self.view.nearby.hosts, search.name.as_deref());
        if hosts
            .iter()
            .any(|host| host.paired || search.name.is_some())
        {
            return self.choose_host();
        } else if !hosts.is_empty() && !std::mem::replace(&mut search.sighted, true) {
            search.until = Instant::now() + LOOK_AROUND;
        }
        Ok(())
    }

    fn choose_host(&mut self) -> Result<(), Failure> {
        let Some(Search { name, .. }) = self.search.take() else {
            return Ok(());
        };
        let seen = &self.view.nearby.hosts;
        let list: Vec<_> = seen
            .iter()
            .map(|host| format!("{} ({})", host.name, host.address))
            .collect();
        let advice = match candidates(seen, name.as_deref())[..] {
            [
                &Host {
                    medium,
                    ref address,
                    ..
                },
            ] => {
                self.send(Command::Join {
                    medium,
                    address: address.clone(),
                });
                self.send(Command::Scan(false));
                return Ok(());
            }
            [] if seen.is_empty() => {
                "No host was found. Start hosting on the other device and keep \
                it close. Some networks block discovery: there, give --lan the host's address."
                    .to_owned()
            }
            [] => format!(
                "No host has that name. These are in reach: {}.",
                list.join(", ")
            ),
            _ => format!(
                "Several hosts are in reach. Name one of them: {}.",
                list.join(", ")
            ),
        };
        Err(Failure::Failed(advice))
    }

    fn farewell(&self) -> Result<(), Failure> {
        match &self.view.table {
            Some(table) if table.verdict.is_none() && !table.disputed => {
                self.narrator.aside(match table.mode {
                    Mode::Nearby(_) => "The game is saved. Host and join again to go on with it.",
                    _ => "The game is saved. `tristone play --continue` goes on with it.",
                })
            }
            _ => Ok(()),
        }
    }
}

fn is_linked(table: &TableView) -> bool {
    matches!(table.mode, Mode::Nearby(Presence::Linked(_)))
}

/// The hosts that go by `name`, or by any. Known devices come before strangers.
fn candidates<'a>(hosts: &'a [Host], name: Option<&str>) -> Vec<&'a Host> {
    let goes_by = |host: &Host, name: &str| {
        let (seen, name) = (host.name.to_lowercase(), name.trim().to_lowercase());
        let may_be_cut = ADVERTISED_NAME.iter().any(|cut| cut.contains(&seen.len()));
        let cut_short = may_be_cut && name.starts_with(&seen);
        seen == name || cut_short || host.address.to_lowercase() == name
    };
    let mut hosts: Vec<_> = hosts
        .iter()
        .filter(|host| name.is_none_or(|name| goes_by(host, name)))
        .collect();
    if hosts.iter().any(|host| host.paired) {
        hosts.retain(|host| host.paired);
    }
    hosts
}

/// Reading blocks, so it has a thread of its own, which ends with the process.
fn read_lines() -> mpsc::Receiver<Input> {
    let (sender, lines) = mpsc::channel(1);
    thread::spawn(move || {
        let mut stdin = io::stdin().lock();
        while let Ok(Some(input)) = read_line(&mut stdin)
            && sender.blocking_send(input).is_ok()
        {}
    });
    lines
}

fn read_line(stdin: &mut impl BufRead) -> io::Result<Option<Input>> {
    let mut line = Vec::new();
    if stdin
        .by_ref()
        .take(MAX_LINE as u64 + 1)
        .read_until(b'\n', &mut line)?
        == 0
    {
        return Ok(None);
    } else if line.len() > MAX_LINE && !line.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
        let limit = format!(
            "A line has at most {MAX_LINE} bytes, and a message {} characters.",
            tristone_proto::MAX_CHAT
        );
        return Ok(Some(Input::Unreadable(limit)));
    }
    let not_text = |_| Input::Unreadable("That line is not UTF-8 text.".into());
    Ok(Some(
        String::from_utf8(line).map_or_else(not_text, Input::Line),
    ))
}
