//! What the machine alone takes for a durable write and for a TCP round trip.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use redb::{Database, TableDefinition};

use crate::Result;

const ROUNDS: u32 = 1_000;
/// As a lobby's are, the rounds are spaced, so that each has to wake whatever serves it.
const PAUSE: Duration = Duration::from_millis(1);

/// Sorted times.
pub struct Sample(Vec<Duration>);

impl Sample {
    pub fn new(mut times: Vec<Duration>) -> Self {
        times.sort();
        Self(times)
    }

    fn of(mut round: impl FnMut(u32) -> Result<()>) -> Result<Self> {
        let timed = |number| {
            thread::sleep(PAUSE);
            let start = Instant::now();
            round(number).map(|()| start.elapsed())
        };
        (0..ROUNDS).map(timed).collect::<Result<_>>().map(Self::new)
    }

    pub fn percentile(&self, percent: usize) -> Duration {
        self.0[(self.0.len() - 1) * percent / 100]
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// One page, written in place and synced.
pub fn page_write(folder: &Path) -> Result<Sample> {
    let mut file = File::create(folder.join("page"))?;
    Sample::of(|number| {
        file.rewind()?;
        file.write_all(&[number as u8; 4096])?;
        Ok(file.sync_data()?)
    })
}

/// One small row, committed to the store that the lobby uses.
pub fn store_write(folder: &Path) -> Result<Sample> {
    let database = Database::create(folder.join("baseline.redb"))?;
    Sample::of(|number| {
        let transaction = database.begin_write()?;
        (transaction.open_table(TableDefinition::<u32, [u8; 20]>::new("rows"))?)
            .insert(number, [0; 20])?;
        Ok(transaction.commit()?)
    })
}

pub fn round_trip() -> Result<Sample> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let mut near = TcpStream::connect(listener.local_addr()?)?;
    let (mut far, _) = listener.accept()?;
    near.set_nodelay(true).and(far.set_nodelay(true))?;
    thread::spawn(move || {
        let mut bytes = [0; 48];
        while far
            .read_exact(&mut bytes)
            .and_then(|()| far.write_all(&bytes))
            .is_ok()
        {}
    });
    Sample::of(|_| {
        near.write_all(&[0; 48])?;
        Ok(near.read_exact(&mut [0; 48])?)
    })
}
