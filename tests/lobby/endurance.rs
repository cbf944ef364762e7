//! Games that go on while the lobby is killed, or the network fails.

use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::*;

/// Gomoku, row by row, makes a chequerboard, on which X has five on a diagonal at turn 61.
const TURNS: usize = 61;

fn turn(index: usize) -> String {
    format!(
        "{}{}",
        char::from(b'a' + (index % 15) as u8),
        index / 15 + 1
    )
}

/// Plays a side to the end. Every board that it is shown must keep each turn confirmed before.
fn play_out(player: &mut Player, side: usize, confirmed: &AtomicUsize) {
    let (mut known, mut sent) = (0, Some(0));
    if side == 0 {
        player.say(&turn(0));
    }
    while known < TURNS {
        let turns = player.expect("state")["turns"].as_array().unwrap().clone();
        assert!(
            turns.len() >= known
                && turns
                    .iter()
                    .enumerate()
                    .all(|(index, it)| *it == turn(index))
        );
        confirmed.fetch_add(turns.len() - known, Ordering::Relaxed);
        known = turns.len();
        if known < TURNS && known % 2 == side && sent.replace(known) != Some(known) {
            player.say(&turn(known));
        }
    }
    assert_eq!(player.expect("over")["reason"], "five-in-a-row");
}

/// Seats the players in pairs and has them play, while `trouble` is called at each share of the turns.
fn play_through(players: &mut [(Player, TempDir)], shares: &[f64], mut trouble: impl FnMut()) {
    let tables = players.len() / 2;
    (0..tables).for_each(|_| players[0].0.say("/create gomoku"));
    for (index, (player, _)) in players.iter_mut().enumerate() {
        room_with(player, |room| room["tables"][tables - 1].is_object());
        player.say(&format!("/sit {} {}", index / 2 + 1, ["X", "O"][index % 2]));
    }
    // A request for a seat, unlike a turn, is not sent again after trouble.
    for (player, _) in players.iter() {
        player.reach("");
    }
    let (confirmed, all) = (&AtomicUsize::new(0), (players.len() * TURNS) as f64);
    thread::scope(|scope| {
        let games: Vec<_> = (players.iter_mut().enumerate())
            .map(|(index, (player, _))| scope.spawn(move || play_out(player, index % 2, confirmed)))
            .collect();
        for share in shares {
            while (confirmed.load(Ordering::Relaxed) as f64) < share * all {
                assert!(
                    !games.iter().all(|game| game.is_finished()),
                    "the players have given up"
                );
                thread::sleep(Duration::from_millis(2));
            }
            trouble();
        }
    });
}

#[test]
fn a_lobby_killed_during_fifty_games_loses_no_confirmed_turn() {
    let folder = tempdir().unwrap();
    let (mut server, address) = serve(folder.path(), "127.0.0.1:0", &[]);
    let mut players: Vec<_> = (0..100)
        .map(|n| visit(&address, &format!("Player {n}")))
        .collect();
    play_through(&mut players, &[0.1, 0.3, 0.5], || {
        server.kill();
        (server, _) = serve(folder.path(), &address, &[]);
    });
    server.say("/standings");
    let standings = server.expect("standings");
    let total = |field| {
        standings["standings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|row| row[field] == 1)
            .count()
    };
    assert_eq!([total("wins"), total("losses")], [50; 2]);
}

/// A network namespace, which lasts as long as this does.
struct Host(Child);

impl Host {
    fn new() -> Self {
        let mut holder = Command::new("unshare");
        holder
            .args(["--net", "sh", "-c", "echo && exec cat"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut holder = holder.spawn().unwrap();
        std::io::Read::read_exact(holder.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        Self(holder)
    }

    fn command(&self) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--net", "--target", &self.0.id().to_string()]);
        command
    }

    fn run(&self, script: &str) {
        assert!(
            self.command()
                .args(["sh", "-ec", script])
                .status()
                .unwrap()
                .success(),
            "{script}"
        );
    }

    fn start(&self, args: &[&str]) -> (Player, TempDir) {
        let (mut command, folder) = (self.command(), tempdir().unwrap());
        command
            .arg(env!("CARGO_BIN_EXE_tristone"))
            .args(args)
            .arg("--data-dir")
            .arg(folder.path());
        command.env_remove("TRISTONE_PASSWORD");
        (Player::spawn(command), folder)
    }

    /// Drops this many of every hundred packets that arrive.
    fn lose(&self, percent: u32) {
        self.run(&format!(
            "nft flush ruleset; nft add table inet test
            nft add chain inet test input '{{ type filter hook input priority 0; }}'
            nft add rule inet test input numgen random mod 100 '<=' {} drop",
            percent - 1
        ));
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs root, for network namespaces, and nftables"]
fn three_hosts_find_a_lobby_and_finish_through_a_partition_and_lost_packets() {
    let (hub, hosts) = (Host::new(), [(); 3].map(|()| Host::new()));
    hub.run("ip link add name hub type bridge mcast_snooping 0; ip address add 192.0.2.1/24 dev hub; ip link set dev hub up");
    for (host, n) in hosts.iter().zip(2..) {
        let id = host.0.id();
        hub.run(&format!("ip link add name port{n} type veth peer name wire netns {id}; ip link set dev port{n} master hub up"));
        host.run(&format!(
            "ip address add 192.0.2.{n}/24 dev wire; ip link set dev wire up"
        ));
    }
    let lose = |percent| {
        hosts
            .iter()
            .chain([&hub])
            .for_each(|host| host.lose(percent))
    };
    lose(10);
    let (server, _folder) = hub.start(&["serve"]);
    assert_eq!(server.expect("listening")["address"], "192.0.2.1:7333");

    // Each game is between two hosts.
    let mut players: Vec<_> = (0..6)
        .map(|n| hosts[n % 3].start(&["join", "--lan"]))
        .collect();
    play_through(&mut players, &[0.3], || {
        lose(100);
        thread::sleep(Duration::from_secs(20));
        lose(10);
    });
    server.signal("TERM");
    let log = server.end().1;
    assert!(
        log.matches("Silent").count() >= 6,
        "the partition cut nobody off: {log}"
    );
}
