//! The first bytes on a link. They are frozen and are not bincode, so that any two releases can
//! tell which of them has to update.

/// The range of protocol versions that one side speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub lowest: u8,
    pub highest: u8,
}

/// Why two openings share no version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outdated {
    Us,
    Them,
}

impl Opening {
    pub const LEN: usize = 6;
    pub const OURS: Self = Self {
        lowest: 1,
        highest: 1,
    };
    const MAGIC: [u8; 4] = *b"TRST";

    pub fn to_bytes(self) -> [u8; Self::LEN] {
        let [a, b, c, d] = Self::MAGIC;
        [a, b, c, d, self.lowest, self.highest]
    }

    /// `None` if the bytes do not come from Tristone.
    pub fn from_bytes([magic @ .., lowest, highest]: [u8; Self::LEN]) -> Option<Self> {
        (magic == Self::MAGIC && lowest <= highest).then_some(Self { lowest, highest })
    }

    /// The highest version that both sides speak.
    pub fn negotiate(self, theirs: Self) -> Result<u8, Outdated> {
        if self.highest < theirs.lowest {
            Err(Outdated::Us)
        } else if theirs.highest < self.lowest {
            Err(Outdated::Them)
        } else {
            Ok(self.highest.min(theirs.highest))
        }
    }
}
