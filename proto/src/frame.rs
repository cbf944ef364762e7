//! Message boundaries on a byte stream: each frame follows its length, as two big-endian bytes.

use std::collections::VecDeque;

use crate::codec::MAX_MESSAGE;

/// The longest message, and its authentication tag.
pub const MAX_FRAME: usize = MAX_MESSAGE + 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a frame of {0} bytes is over the limit of {MAX_FRAME}")]
pub struct Oversized(pub usize);

/// Puts the length in front of `body`.
pub fn frame(body: &[u8]) -> Result<Vec<u8>, Oversized> {
    if body.len() > MAX_FRAME {
        return Err(Oversized(body.len()));
    }
    Ok([&(body.len() as u16).to_be_bytes(), body].concat())
}

/// Collects a stream's bytes until they make up a frame.
///
/// A caller that takes every ready frame after each `push` holds at most one partial frame.
#[derive(Debug, Default)]
pub struct Deframer {
    buffer: VecDeque<u8>,
}

impl Deframer {
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.extend(bytes);
    }

    /// The next `N` bytes, for the opening, which has no length in front.
    pub fn unframed<const N: usize>(&mut self) -> Option<[u8; N]> {
        let bytes = *self.buffer.make_contiguous().first_chunk()?;
        self.buffer.drain(..N);
        Some(bytes)
    }

    /// The next whole frame. An oversized one is refused as soon as its length is known.
    pub fn next_frame(&mut self) -> Result<Option<Vec<u8>>, Oversized> {
        let (Some(&high), Some(&low)) = (self.buffer.front(), self.buffer.get(1)) else {
            return Ok(None);
        };
        let length = usize::from(u16::from_be_bytes([high, low]));
        if length > MAX_FRAME {
            return Err(Oversized(length));
        }
        let whole = self.buffer.len() >= 2 + length;
        Ok(whole.then(|| self.buffer.drain(..2 + length).skip(2).collect()))
    }
}
