"""The characteristic and the fragment header, as docs/bluetooth.md gives them."""

from bleak import BleakScanner
from bleak.args.bluez import BlueZScannerArgs
from bleak.backends.device import BLEDevice

from system import PATIENCE

FRAGMENTS = "7d3a0002-5c1e-4b8f-9a63-e6889033a3c5"
DATA, ACK, OPEN, CLOSE = range(4)
WINDOW = 16


def header(tag: bytes, kind: int, number: int = 0, ack: int = 0) -> bytes:
    return tag + bytes([kind << 6 | number % 64, ack % 64])


async def find(adapter: int, address: str) -> BLEDevice:
    bluez: BlueZScannerArgs = {"adapter": f"hci{adapter}"}
    host = await BleakScanner.find_device_by_address(address, PATIENCE, bluez=bluez)
    assert host, f"no host at {address}"
    return host
