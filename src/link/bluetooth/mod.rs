//! Bluetooth Low Energy on BlueZ: bluer hosts and btleplug joins. `docs/bluetooth.md` specifies
//! the service and the advertisement.

mod dial;
mod host;
mod radio;
mod scan;

use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use futures::stream::BoxStream;
use uuid::{Uuid, uuid};

use super::{Advert, Hosting, Link, LinkError, Medium, Pipe, report};

const SERVICE: Uuid = uuid!("7d3a0001-5c1e-4b8f-9a63-e6889033a3c5");
/// The joiner writes its fragments here, and the host notifies its own. Two characteristics would
/// be registered in varying order, which a returning joiner's BlueZ does not notice in its cache.
const FRAGMENTS: Uuid = uuid!("7d3a0002-5c1e-4b8f-9a63-e6889033a3c5");
/// The hint travels as manufacturer data, under the number that is assigned to no company.
const COMPANY: u16 = 0xffff;

pub(crate) struct Bluetooth {
    bluez: Arc<radio::Bluez>,
    host: Arc<host::Host>,
    scanner: Arc<scan::Scanner>,
    dialler: dial::Dialler,
}

impl Bluetooth {
    /// Uses the named adapter, such as `hci1`, or else the first that is switched on.
    pub fn new(adapter: Option<String>) -> Self {
        Self {
            bluez: Arc::new(radio::Bluez::new(adapter)),
            host: Arc::default(),
            scanner: Arc::default(),
            dialler: dial::Dialler::default(),
        }
    }
}

impl Link for Bluetooth {
    fn medium(&self) -> Medium {
        Medium::Bluetooth
    }

    fn host(&self, advert: Advert) -> BoxStream<'static, Hosting> {
        let (host, bluez) = (self.host.clone(), self.bluez.clone());
        report::hosting(move |report| host.clone().serve(bluez.clone(), advert.clone(), report))
    }

    fn scan(&self) -> BoxStream<'static, report::Scanning> {
        let (scanner, bluez) = (self.scanner.clone(), self.bluez.clone());
        report::scanning(move |report| scanner.clone().scan(bluez.clone(), report))
    }

    fn dial(&self, address: &str) -> BoxFuture<'static, Result<Pipe, LinkError>> {
        self.dialler.dial(self.bluez.clone(), address).boxed()
    }
}
