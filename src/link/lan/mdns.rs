//! Announces and finds hosts by multicast DNS.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use mdns_sd::{IfKind, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};
use tokio::time::{MissedTickBehavior, interval};

use super::address;
use crate::link::report::{Reporter, Scanning};
use crate::link::{Advert, LinkError, MAX_SIGHTINGS, Sighting};
use crate::text::printable;

const SERVICE: &str = "_tristone._tcp.local.";
/// A host that is killed says no goodbye, so each is asked this often whether it is still there.
const ROLL_CALL: Duration = Duration::from_secs(5);
const ROLL_CALL_PATIENCE: Duration = Duration::from_secs(4);
/// 32 characters of any script, well within a TXT entry's 255 bytes.
const MAX_NAME_BYTES: usize = 128;

/// A responder's thread, which withdraws its announcement and ends when this is dropped.
pub(super) struct Responder(ServiceDaemon);

impl Responder {
    fn start() -> mdns_sd::Result<Self> {
        let responder = Self(ServiceDaemon::new()?);
        (responder.0).disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        Ok(responder)
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

pub(super) fn announce(advert: &Advert, bound: SocketAddr) -> mdns_sd::Result<Responder> {
    // A random name needs no probing for conflicts, which would delay the announcement by a second.
    let instance = format!("tristone-{:016x}", rand::random::<u64>());
    let host = format!("{instance}.local.");
    let hint = advert.hint.map(|byte| format!("{byte:02x}")).concat();
    let name = &advert.name[..advert.name.floor_char_boundary(MAX_NAME_BYTES)];
    let txt = [("name", name), ("hint", &hint)];
    let (ip, port) = (bound.ip(), bound.port());
    let mut service = if ip.is_unspecified() {
        ServiceInfo::new(SERVICE, &instance, &host, (), port, &txt[..])?.enable_addr_auto()
    } else {
        ServiceInfo::new(SERVICE, &instance, &host, ip, port, &txt[..])?
    };
    service.set_requires_probe(false);
    let responder = Responder::start()?;
    if ip.is_ipv4() {
        responder.0.disable_interface(IfKind::IPv6)?;
    }
    responder.0.register(service)?;
    Ok(responder)
}

/// Lists hosts until this device's networks change.
pub(super) async fn browse(report: Reporter<Scanning>) -> Result<(), LinkError> {
    let networks = address::own();
    if networks.is_empty() {
        return Err(LinkError::NoNetwork);
    }
    let blocked = |error: mdns_sd::Error| LinkError::DiscoveryBlocked(error.to_string());
    let responder = Responder::start().map_err(blocked)?;
    let events = responder.0.browse(SERVICE).map_err(blocked)?;
    let mut roll_call = interval(ROLL_CALL);
    roll_call.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut hosts = BTreeMap::<String, Sighting>::new();
    loop {
        report.send(Ok(hosts.values().cloned().collect())).await;
        tokio::select! {
            event = events.recv_async() => match event {
                Ok(ServiceEvent::ServiceResolved(service)) => note(&mut hosts, &service),
                Ok(ServiceEvent::ServiceRemoved(_, instance)) => drop(hosts.remove(&instance)),
                Ok(_) => {}
                Err(error) => return Err(LinkError::DiscoveryBlocked(error.to_string())),
            },
            _ = roll_call.tick() => {
                if address::own() != networks {
                    return Ok(());
                }
                for instance in hosts.keys() {
                    let _ = responder.0.verify(instance.clone(), ROLL_CALL_PATIENCE);
                }
            }
        }
    }
}

fn note(hosts: &mut BTreeMap<String, Sighting>, service: &ResolvedService) {
    let Some(sighting) = sight(service) else {
        return;
    };
    // A host that was killed and started again takes the place of its old self.
    hosts.retain(|instance, old| *instance != service.fullname && *old != sighting);
    if hosts.len() < MAX_SIGHTINGS {
        hosts.insert(service.fullname.clone(), sighting);
    }
}

fn sight(service: &ResolvedService) -> Option<Sighting> {
    let hint = u64::from_str_radix(service.get_property_val_str("hint")?, 16).ok()?;
    let [_, _, hint @ ..] = hint.to_be_bytes();
    let name = printable(service.get_property_val_str("name")?);
    let addresses = service.addresses.iter().filter(|ip| !ip.is_loopback());
    let address = match addresses.min_by_key(|ip| ip.to_ip_addr())? {
        ip @ ScopedIp::V4(_) => format!("{ip}:{}", service.port),
        ip => format!("[{ip}]:{}", service.port),
    };
    Some(Sighting {
        address,
        advert: Advert { name, hint },
        signal: None,
    })
}
