//! Opening the window.

use std::sync::Arc;
use std::time::Duration;

use super::{Common, Failure};
use crate::app::Config;
use crate::gui;
use crate::link::{Lan, Link};
use crate::store::Store;

/// Long enough for the player's own stone to settle before the computer's lands.
const PACE: Duration = Duration::from_millis(400);

/// `--json` asks for lines, even where a window could open.
pub(super) fn is_wanted(common: &Common) -> bool {
    gui::has_display() && !common.json
}

/// A store that cannot be opened is left alone, and the window says that it saves nothing.
pub(super) fn open(common: &Common) -> Result<(), Failure> {
    let with_key = |store: Store| store.identity().map(|_| store);
    let (store, unsaved) = match Store::open(&common.data_dir()?).and_then(with_key) {
        Ok(store) => (store, None),
        Err(error) => (Store::in_memory(), Some(error.text())),
    };
    let links: Vec<Arc<dyn Link>> = vec![Arc::new(common.bluetooth()), Arc::new(Lan::new(None))];
    let name = common.name.clone();
    Ok(gui::run(Config {
        name,
        pace: PACE,
        unsaved,
        ..Config::new(store, links)
    })?)
}

pub(super) fn demo() -> Result<(), Failure> {
    Ok(gui::demo()?)
}
