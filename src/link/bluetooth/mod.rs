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
/// The joiner writes its fragments here.
const TO_HOST: Uuid = uuid!("7d3a0002-5c1e-4b8f-9a63-e6889033a3c5");
/// The host notifies its fragments here.
const TO_JOINER: Uuid = uuid!("7d3a0003-5c1e-4b8f-9a63-e6889033a3c5");
/// The hint travels as manufacturer data, under the number that is assigned to no company.
const COMPANY: u16 = 0xffff;

pub(crate) struct Bluetooth {
    bluez: Arc<radio::Bluez>,
    host: Arc<host::Host>,
    dialler: dial::Dialler,
}

impl Bluetooth {
    /// Uses the named adapter, such as `hci1`, or else the first that is switched on.
    pub fn new(adapter: Option<String>) -> Self {
        Self {
            bluez: Arc::new(radio::Bluez::new(adapter)),
            host: Arc::default(),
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
        let bluez = self.bluez.clone();
        report::scanning(move |report| scan::scan(bluez.clone(), report))
    }

    fn dial(&self, address: &str) -> BoxFuture<'static, Result<Pipe, LinkError>> {
        self.dialler.dial(self.bluez.clone(), address).boxed()
    }
}
