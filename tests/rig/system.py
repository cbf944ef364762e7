"""What can be done to the rig's radios, daemon and network, from inside its guest."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

# Only a failure waits this long. A busy machine slows the emulated guest several times over.
PATIENCE = 120.0

if not Path("/run/out-of-range").is_dir():
    raise SystemExit("These scenarios stop daemons and radios. Start them with tests/rig/run.")


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out waiting for {what}")
        time.sleep(0.3)


def address(adapter: int) -> str:
    return f"00:AA:01:00:00:{adapter:02}"


def _bluez(path: str, method: str, *arguments: str) -> str | None:
    """The reply to a call, or None if it failed."""
    send = ["dbus-send", "--system", "--print-reply", "--dest=org.bluez", f"/org/bluez/{path}"]
    done = subprocess.run([*send, method, *arguments], capture_output=True, text=True, check=False)
    return done.stdout if done.returncode == 0 else None


def _device(adapter: int, peer: int) -> str:
    return f"hci{adapter}/dev_{address(peer).replace(':', '_')}"


def _is(path: str, interface: str, name: str) -> bool:
    arguments = f"string:org.bluez.{interface}", f"string:{name}"
    return "true" in (_bluez(path, "org.freedesktop.DBus.Properties.Get", *arguments) or "")


def adapter_is(adapter: int, name: str) -> bool:
    return _is(f"hci{adapter}", "Adapter1", name)


def linked(adapter: int, peer: int) -> bool:
    return _is(_device(adapter, peer), "Device1", "Connected")


def set_adapter(adapter: int, name: str, value: bool) -> None:
    method = "org.freedesktop.DBus.Properties.Set"
    boolean = f"variant:boolean:{str(value).lower()}"
    arguments = "string:org.bluez.Adapter1", f"string:{name}", boolean
    wait_until(lambda: _bluez(f"hci{adapter}", method, *arguments), f"hci{adapter} to set {name}")


def disconnect(adapter: int, peer: int) -> None:
    assert _bluez(_device(adapter, peer), "org.bluez.Device1.Disconnect")


def reload_bus_policy() -> None:
    send = ["dbus-send", "--system", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
    subprocess.run([*send, "org.freedesktop.DBus.ReloadConfig"], capture_output=True, check=True)


@contextmanager
def switched_off(adapter: int) -> Iterator[None]:
    set_adapter(adapter, "Powered", False)
    try:
        yield
    finally:
        set_adapter(adapter, "Powered", True)


@contextmanager
def out_of_range(adapter: int) -> Iterator[None]:
    away = Path(f"/run/out-of-range/hci{adapter}")
    away.touch()
    try:
        yield
    finally:
        away.unlink()


@contextmanager
def daemon_stopped(by_signal: int) -> Iterator[None]:
    pid = int(Path("/run/bluetoothd.pid").read_text())
    os.kill(pid, by_signal)
    wait_until(lambda: not Path(f"/proc/{pid}/exe").exists(), "bluetoothd to stop")
    try:
        yield
    finally:
        subprocess.run(["/run/job/bluetoothd"], check=True)
        for adapter in range(len(list(Path("/sys/class/bluetooth").glob("hci?")))):
            set_adapter(adapter, "Powered", True)


@contextmanager
def network(left: str, right: str) -> Iterator[None]:
    """Two network namespaces on one wire, with these addresses. Each is named for its side."""

    def ip(*commands: str, inside: str | None = None) -> None:
        batch = ["ip", *(["-netns", inside] if inside else []), "-batch", "-"]
        subprocess.run(batch, input="\n".join(commands), text=True, check=True)

    wire = "link add name wire netns left type veth peer name wire netns right"
    ip("netns add left", "netns add right", wire)
    try:
        for side, own in ("left", left), ("right", right):
            usable = "nodad" if ":" in own else ""
            up = "link set dev lo up", "link set dev wire up"
            ip(f"address add {own} dev wire {usable}", *up, inside=side)
        yield
    finally:
        ip("netns delete left", "netns delete right")
