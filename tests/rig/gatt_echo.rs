//! The benchmark's yardstick: a bare GATT echo on the same two libraries, with no protocol.
//!
//! `gatt-echo host` serves on hci0. `gatt-echo join` obeys the lines `connect` and `echo` on hci1.
//! Both print a line whenever they are ready for more.

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("gatt-echo needs BlueZ.");
}

#[cfg(target_os = "linux")]
#[tokio::main]
async fn main() -> bare::Outcome {
    match std::env::args().nth(1).as_deref() {
        Some("host") => bare::host().await,
        Some("join") => bare::join().await,
        _ => Err("usage: gatt-echo host|join".into()),
    }
}

#[cfg(target_os = "linux")]
mod bare {
    use std::sync::Arc;
    use std::time::Duration;

    use bluer::adv::Advertisement;
    use bluer::gatt::local::*;
    use btleplug::api::{Central, Manager as _, Peripheral as _, ScanFilter, WriteType};
    use btleplug::platform::{Manager, Peripheral};
    use futures::{FutureExt, StreamExt};
    use tokio::sync::Mutex;
    use uuid::Uuid;

    pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

    const SERVICE: Uuid = Uuid::from_u128(0xec40_0001 << 96);
    const ECHO: Uuid = Uuid::from_u128(0xec40_0002 << 96);

    pub async fn host() -> Outcome {
        let adapter = bluer::Session::new().await?.adapter("hci0")?;
        let service = Service {
            uuid: SERVICE,
            primary: true,
            characteristics: vec![echo()],
            ..Default::default()
        };
        let application = Application {
            services: vec![service],
            ..Default::default()
        };
        let advertisement = Advertisement {
            service_uuids: [SERVICE].into(),
            discoverable: Some(true),
            ..Default::default()
        };
        let _serving = adapter.serve_gatt_application(application).await?;
        let _advertising = adapter.advertise(advertisement).await?;
        println!("ready");
        std::future::pending().await
    }

    fn echo() -> Characteristic {
        let slot = Arc::new(Mutex::new(None::<CharacteristicNotifier>));
        let notifier = slot.clone();
        let on_write = move |value, _| {
            let notifier = notifier.clone();
            async move {
                let mut notifier = notifier.lock().await;
                let notifier = notifier.as_mut().ok_or(ReqError::Failed)?;
                notifier.notify(value).await.or(Err(ReqError::Failed))
            }
            .boxed()
        };
        let on_subscribe = move |notifier| {
            let slot = slot.clone();
            async move { *slot.lock().await = Some(notifier) }.boxed()
        };
        Characteristic {
            uuid: ECHO,
            write: Some(CharacteristicWrite {
                write: true,
                method: CharacteristicWriteMethod::Fun(Box::new(on_write)),
                ..Default::default()
            }),
            notify: Some(CharacteristicNotify {
                notify: true,
                method: CharacteristicNotifyMethod::Fun(Box::new(on_subscribe)),
                ..Default::default()
            }),
            ..Default::default()
        }
    }

    pub async fn join() -> Outcome {
        let host = find().await?;
        let mut echoes = host.notifications().await?;
        let echo = || {
            let found = host.characteristics().into_iter().find(|c| c.uuid == ECHO);
            found.ok_or("the host has no echo")
        };
        println!("ready");
        for line in std::io::stdin().lines() {
            if line? == "connect" {
                host.connect().await?;
                host.discover_services().await?;
                host.subscribe(&echo()?).await?;
            } else {
                host.write(&echo()?, &[0; 20], WriteType::WithResponse)
                    .await?;
                echoes.next().await;
            }
            println!("ready");
        }
        Ok(host.disconnect().await?)
    }

    async fn find() -> Outcome<Peripheral> {
        for central in Manager::new().await?.adapters().await? {
            if !central.adapter_info().await?.starts_with("hci1 ") {
                continue;
            }
            let services = vec![SERVICE];
            central.start_scan(ScanFilter { services }).await?;
            loop {
                tokio::time::sleep(Duration::from_secs(2)).await;
                if let Some(host) = central.peripherals().await?.pop() {
                    central.stop_scan().await?;
                    return Ok(host);
                }
            }
        }
        Err("there is no hci1".into())
    }
}
