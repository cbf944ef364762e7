//! The live list of hosts in reach.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use btleplug::api::{Central, CentralEvent, Peripheral, ScanFilter};
use btleplug::platform::{Adapter, PeripheralId};
use futures::StreamExt;
use tokio::time::{Instant, sleep_until};

use super::radio::{Bluez, promptly};
use super::{COMPANY, SERVICE};
use crate::link::report::{Reporter, Scanning};
use crate::link::{Advert, LinkError, MAX_SIGHTINGS, Sighting};
use crate::text::printable;

/// A controller that filters duplicates reports a host only once in each scan of 10.24 s.
const UNHEARD: Duration = Duration::from_secs(12);

pub(super) async fn scan(bluez: Arc<Bluez>, report: Reporter<Scanning>) -> Result<(), LinkError> {
    // Opened first, because starting a scan would switch on a radio that its owner switched off.
    let radio = bluez.open().await?;
    let central = radio.central().await?;
    let mut events = promptly(central.events()).await?;
    let services = vec![SERVICE];
    promptly(central.start_scan(ScanFilter { services })).await?;

    let mut hosts = BTreeMap::<PeripheralId, (Sighting, Instant)>::new();
    loop {
        hosts.retain(|_, (_, heard)| heard.elapsed() < UNHEARD);
        let sightings = hosts.values().map(|(sighting, _)| sighting.clone());
        report.send(Ok(sightings.collect())).await;
        let oldest = hosts.values().map(|&(_, heard)| heard).min();
        tokio::select! {
            () = radio.lost.clone() => return Ok(()),
            () = sleep_until(oldest.unwrap_or_else(Instant::now) + UNHEARD) => {}
            event = events.next() => match event {
                Some(
                    CentralEvent::DeviceDiscovered(id)
                    | CentralEvent::DeviceUpdated(id)
                    | CentralEvent::RssiUpdate { id, .. }
                    | CentralEvent::ManufacturerDataAdvertisement { id, .. },
                ) => {
                    if (hosts.len() < MAX_SIGHTINGS || hosts.contains_key(&id))
                        && let Ok(Some(sighting)) = promptly(sight(&central, &id)).await
                    {
                        hosts.insert(id, (sighting, Instant::now()));
                    }
                }
                Some(_) => {}
                None => return Ok(()),
            },
        }
    }
}

async fn sight(central: &Adapter, id: &PeripheralId) -> btleplug::Result<Option<Sighting>> {
    let peripheral = central.peripheral(id).await?;
    let seen = peripheral.properties().await?.unwrap_or_default();
    let hint = seen.manufacturer_data.get(&COMPANY);
    let Some(&hint) = hint.and_then(|data| data.first_chunk()) else {
        return Ok(None);
    };
    // BlueZ also lists hosts that it only remembers, with no signal. One that is still linked to
    // a killed joiner counts, since some controllers stop advertising while linked.
    let present = seen.rssi.is_some() || peripheral.is_connected().await?;
    let name = printable(&seen.advertisement_name.unwrap_or_default());
    let sighting = Sighting {
        address: seen.address.to_string(),
        advert: Advert { name, hint },
        signal: seen.rssi,
    };
    Ok((present && seen.services.contains(&SERVICE)).then_some(sighting))
}
