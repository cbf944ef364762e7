//! Byte pipes between devices, and the discovery that leads to them.
//!
//! A link knows nothing of keys or games. Whatever it reports about another device is a hint until
//! the handshake confirms it.

use futures::future::BoxFuture;
use futures::stream::BoxStream;
use tokio::sync::mpsc;

use crate::text::Text;

/// One way of reaching other devices. Its streams and futures run on tokio and stop when dropped.
pub(crate) trait Link: Send + Sync {
    fn medium(&self) -> Medium;

    /// Advertises and accepts pipes. After trouble it keeps trying, and reports `Listening` again.
    fn host(&self, advert: Advert) -> BoxStream<'static, Hosting>;

    /// Reports the whole list of hosts in reach whenever it changes, starting with an empty one.
    /// After trouble it keeps trying.
    fn scan(&self) -> BoxStream<'static, Result<Vec<Sighting>, LinkError>>;

    /// Opens a pipe, or fails within a deadline.
    fn dial(&self, address: &str) -> BoxFuture<'static, Result<Pipe, LinkError>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Medium {
    Bluetooth,
    Lan,
    /// In memory, between two apps in one process.
    Simulated,
}

/// An ordered, reliable byte stream with no message boundaries.
///
/// `incoming` ends when the link is lost. Dropping `outgoing` sends what is queued and then closes
/// the link; `incoming` ends once that is done.
pub(crate) struct Pipe {
    pub outgoing: mpsc::Sender<Vec<u8>>,
    pub incoming: mpsc::Receiver<Vec<u8>>,
}

/// What a host says of itself to anyone in reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advert {
    pub name: String,
    /// Opaque to the link. Six bytes are all that fit beside a 128-bit service UUID.
    pub hint: [u8; 6],
}

pub(crate) enum Hosting {
    /// Ready to be joined at this address.
    Listening(String),
    Joined(Pipe),
    Trouble(LinkError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    /// What [`Link::dial`] takes.
    pub address: String,
    pub advert: Advert,
    /// Signal strength in dBm, where the medium has one.
    pub signal: Option<i16>,
}

/// Why a link cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LinkError {
    NoAdapter,
}

impl LinkError {
    /// A few words for a heading.
    pub fn title(&self) -> Text {
        crate::text::text!("No Bluetooth adapter")
    }

    /// The cause and the player's next step.
    pub fn text(&self) -> Text {
        crate::text::text!("This device has no Bluetooth adapter. Plug one in, or play on the LAN.")
    }

    /// Whether trying again cannot help: a malformed address, a port in use, a build with no radio.
    pub fn is_final(&self) -> bool {
        false
    }
}
crate::text::error_from_text!(LinkError);
