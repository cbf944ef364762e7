//! The one place that knows bincode, so that it can be replaced without changing a byte.

use bincode::config;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The most bytes in one encoded message.
pub const MAX_MESSAGE: usize = 4096;

/// bincode counts the memory that a value claims, which is up to eight times its encoding.
const EXPANSION: usize = 8;
const MAX_STORED: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is longer than {0} bytes")]
    TooLong(usize),
    #[error("{0} bytes follow its end")]
    Trailing(usize),
    #[error("{0}")]
    Malformed(String),
}

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config::standard())
        .expect("derived types with sized collections always encode")
}

/// Decodes one message from a link.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    decode_within::<T, { MAX_MESSAGE * EXPANSION }>(bytes)
}

/// Decodes one value from a device's own store, which may hold a whole game.
pub fn decode_stored<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    decode_within::<T, { MAX_STORED * EXPANSION }>(bytes)
}

fn decode_within<T: DeserializeOwned, const MEMORY: usize>(bytes: &[u8]) -> Result<T, DecodeError> {
    if bytes.len() > MEMORY / EXPANSION {
        return Err(DecodeError::TooLong(MEMORY / EXPANSION));
    }
    let config = config::standard().with_limit::<MEMORY>();
    let (value, read) = bincode::serde::decode_from_slice(bytes, config)
        .map_err(|error| DecodeError::Malformed(error.to_string()))?;
    match bytes.len() - read {
        0 => Ok(value),
        left => Err(DecodeError::Trailing(left)),
    }
}
