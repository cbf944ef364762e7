//! The sounds and the music, which are made as they are needed.
