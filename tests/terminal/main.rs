//! The program as a terminal user or a script meets it.

mod alone;
mod kills;
mod lan;
mod lobby;
mod storage;
mod support;
