//! The program as a terminal user or a script meets it.

mod alone;
mod kills;
mod lan;

mod storage;
mod support;
