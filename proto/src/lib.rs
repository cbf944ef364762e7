//! Tristone's wire format.

pub mod fragment;
