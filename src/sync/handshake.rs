//! The opening bytes, Noise XX, and the commitment behind the six-digit code.
//!
//! A device in the middle could try handshakes until two codes matched, if the code came from the
//! handshake alone. So the host commits to a nonce in message 2, the joiner sends its own in
//! message 3, and only then does the host reveal: neither can choose after seeing the other's.

use blake2::{Blake2s256, Digest};
use snow::{Builder, HandshakeState};
use tristone_proto::frame::{self, Deframer, MAX_FRAME};
use tristone_proto::{Farewell, Hello, Nonce, Opening, codec};

use super::channel::Channel;
use super::{Identity, Key, Parting};

const PATTERN: &str = "Noise_XX_25519_ChaChaPoly_BLAKE2s";

pub(super) struct Handshake {
    identity: Identity,
    joining: bool,
    nonce: Nonce,
    frames: Deframer,
    /// `None` until the other side's opening has come, since the prologue holds both.
    noise: Option<HandshakeState>,
}

pub(super) enum Step {
    /// More bytes are needed.
    Wait,
    Send(Vec<u8>),
    /// The joiner has read message 2. It has not yet said who it is, and may stop here.
    Host(Key, Commitment),
    /// The host has read message 3.
    Joiner(Key, Hello),
}

/// The hash of the host's nonce.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Commitment([u8; 32]);

impl Commitment {
    pub fn to(nonce: &Nonce) -> Self {
        Self(
            Blake2s256::new_with_prefix(b"tristone commitment")
                .chain_update(nonce)
                .finalize()
                .into(),
        )
    }
}

/// The hash of a finished handshake, which covers both keys and the joiner's nonce.
#[derive(Clone)]
pub(super) struct Transcript(Vec<u8>);

impl Transcript {
    pub fn code(&self, host_nonce: &Nonce) -> String {
        let hash = Blake2s256::new_with_prefix(b"tristone pairing code");
        let hash = hash
            .chain_update(&self.0)
            .chain_update(host_nonce)
            .finalize();
        let number = u64::from_be_bytes(std::array::from_fn(|index| hash[index]));
        format!("{:06}", number % 1_000_000)
    }
}

impl Handshake {
    /// The caller sends [`Opening::OURS`] first.
    pub fn new(identity: &Identity, joining: bool, nonce: Nonce) -> Self {
        Self {
            identity: identity.clone(),
            joining,
            nonce,
            frames: Deframer::default(),
            noise: None,
        }
    }

    pub fn nonce(&self) -> Nonce {
        self.nonce
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.frames.push(bytes);
    }

    pub fn step(&mut self) -> Result<Step, Parting> {
        let Some(noise) = &mut self.noise else {
            return self.open();
        };
        let Some(message) = self.frames.next_frame().or(Err(Parting::Garbled))? else {
            return Ok(Step::Wait);
        };
        let mut payload = vec![0; message.len()];
        let length = noise
            .read_message(&message, &mut payload)
            .or(Err(Parting::Garbled))?;
        let payload = &payload[..length];
        let Some(key) = noise.get_remote_static() else {
            return self.write(&Commitment::to(&self.nonce).0).map(Step::Send);
        };
        let key = Key(key.try_into().or(Err(Parting::Garbled))?);
        Ok(if self.joining {
            Step::Host(
                key,
                Commitment(payload.try_into().or(Err(Parting::Garbled))?),
            )
        } else {
            Step::Joiner(key, codec::decode(payload).or(Err(Farewell::Undecodable))?)
        })
    }

    /// The joiner's message 3.
    pub fn greet(&mut self, hello: &Hello) -> Result<Vec<u8>, Parting> {
        self.write(&codec::encode(hello))
    }

    pub fn finish(self) -> Result<(Channel, Transcript), Parting> {
        let noise = self.noise.ok_or(Parting::Garbled)?;
        let transcript = Transcript(noise.get_handshake_hash().to_vec());
        let transport = noise.into_transport_mode().or(Err(Parting::Garbled))?;
        Ok((
            Channel {
                transport,
                frames: self.frames,
            },
            transcript,
        ))
    }

    fn open(&mut self) -> Result<Step, Parting> {
        let Some(theirs) = self.frames.unframed() else {
            return Ok(Step::Wait);
        };
        let opening = Opening::from_bytes(theirs).ok_or(Parting::NotTristone)?;
        Opening::OURS
            .negotiate(opening)
            .map_err(Parting::Outdated)?;

        let ours = Opening::OURS.to_bytes();
        let prologue = if self.joining {
            [ours, theirs]
        } else {
            [theirs, ours]
        }
        .concat();
        self.noise = Some(self.build(&prologue).or(Err(Parting::Garbled))?);
        if self.joining {
            self.write(&[]).map(Step::Send)
        } else {
            self.step()
        }
    }

    fn build(&self, prologue: &[u8]) -> Result<HandshakeState, snow::Error> {
        let builder = Builder::new(PATTERN.parse()?);
        let builder = builder
            .local_private_key(&self.identity.secret)?
            .prologue(prologue)?;
        if self.joining {
            builder.build_initiator()
        } else {
            builder.build_responder()
        }
    }

    pub fn write(&mut self, payload: &[u8]) -> Result<Vec<u8>, Parting> {
        let noise = self.noise.as_mut().ok_or(Parting::Garbled)?;
        let mut message = [0; MAX_FRAME];
        let length = noise
            .write_message(payload, &mut message)
            .or(Err(Parting::Garbled))?;
        frame::frame(&message[..length]).or(Err(Parting::Garbled))
    }
}
