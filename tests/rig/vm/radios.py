"""The rig's only imitated part: controllers that speak HCI to the kernel.

usage: radios.py COUNT MTU DUAL_MODE

Commands and events are those of the Bluetooth Core specification, volume 4, part E. BlueZ's btvirt
will not do: it reports an advertiser only once per scan, and the kernel misses that report.
"""

from __future__ import annotations

import os
import select
import sys
from struct import pack, unpack_from
from time import monotonic as now

COUNT, MTU, DUAL_MODE = map(int, sys.argv[1:])
PACKET, BUFFERS, PACKETS_PER_EVENT, RSSI = 251, 8, 4, -50
LE_COMMANDS_OF_4_0 = bytes(25) + b"\xf7\xff\xff" + bytes(36)
# Commands that change nothing here, with what they return after "success".
FIXED = {
    0x0C14: bytes(248),  # local name
    0x0C23: bytes(3),  # class of device
    0x0C25: bytes(2),  # voice setting
    0x0C38: b"\1",  # number of access codes
    0x0C3A: b"\1\x33\x8b\x9e",  # current access code
    0x1001: pack("<BHBHH", 8, 0, 8, 0xFFFF, 0),  # version
    0x1002: LE_COMMANDS_OF_4_0,
    0x1003: bytes([0, 0, 0, 0, 0x40 if DUAL_MODE else 0x60, 0, 0, 0]),  # features
    0x1005: pack("<HBHH", PACKET, 0, BUFFERS, 0),  # buffer size
    0x2001: b"",  # LE event mask
    0x2002: pack("<HB", PACKET, BUFFERS),  # LE buffer size
    0x2003: pack("<Q", 1),  # LE features
    0x2007: b"\0",  # advertising power
    0x200F: b"\x10",  # accept list size
    0x201C: pack("<Q", 2**42 - 1),  # LE states
}

links: list[Link] = []
radios: list[Radio] = []


class Link:
    """A connection, which moves a few packets each way at every connection event."""

    def __init__(self, central: Radio, peripheral: Radio, timing: bytes) -> None:
        self.handle: int = min(set(range(1, 999)) - {link.handle for link in links})
        self.queues: dict[Radio, list[bytes]] = {central: [], peripheral: []}  # by sender
        self.ends = [central, peripheral]
        self.key = b""
        self.retime(timing)
        self.heard = self.due = now()
        links.append(self)

    def retime(self, timing: bytes) -> None:
        interval, _, timeout = unpack_from("<HHH", timing)
        self.interval, self.timeout = interval * 0.00125, timeout * 0.01

    def others(self, radio: Radio) -> list[Radio]:
        return [end for end in self.ends if end is not radio]

    def intact(self) -> bool:
        return len(self.ends) == 2 and all(end.in_range() for end in self.ends)

    def drop(self, radio: Radio, reason: int | None = None) -> None:
        self.ends.remove(radio)
        if reason is not None:
            radio.event(0x05, pack("<BHB", 0, self.handle, reason))
        if not self.ends:
            links.remove(self)

    def connection_event(self) -> None:
        self.due = now() + self.interval
        if self.intact():
            self.heard = now()
            for sender, receiver in (self.ends, self.ends[::-1]):
                batch = self.queues[sender][:PACKETS_PER_EVENT]
                del self.queues[sender][:PACKETS_PER_EVENT]
                for packet in batch:
                    receiver.send(packet)
                if batch:
                    sender.event(0x13, pack("<BHH", 1, self.handle, len(batch)))
        elif now() - self.heard > self.timeout:
            for end in list(self.ends):
                self.drop(end, 0x08)


class Radio:
    """One controller, which the kernel sees as an adapter."""

    def __init__(self, index: int) -> None:
        self.away = f"/run/out-of-range/hci{index}"
        self.addresses = [bytes([index, 0, 0, 1, 0xAA, 0]), bytes(6)]  # public, random
        self.advert_params = self.scan_params = b""
        self.fd = os.open("/dev/vhci", os.O_RDWR)
        os.write(self.fd, b"\xff\0")
        self.reset()

    def reset(self) -> None:
        self.next_advert: float | None = None
        self.inquiry_ends: float | None = None
        self.scanning = False
        self.wanted: bytes | None = None  # the parameters of a connection attempt
        self.advert = self.scan_response = b"\0"
        self.accept_list: set[bytes] = set()
        for link in [link for link in links if self in link.ends]:
            link.drop(self)

    def in_range(self) -> bool:
        return not os.path.exists(self.away)

    def address(self, kind: int) -> bytes:
        return bytes([kind & 1]) + self.addresses[kind & 1]

    def send(self, packet: bytes) -> None:
        try:
            os.write(self.fd, packet)
        except OSError:
            return  # the adapter is switched off

    def event(self, code: int, body: bytes) -> None:
        self.send(bytes([4, code, len(body)]) + body)

    def complete(self, op: int, result: bytes = b"", code: int = 0) -> None:
        self.event(0x0E, pack("<BHB", 1, op, code) + result)

    def status(self, op: int, code: int = 0) -> None:
        self.event(0x0F, pack("<BBH", code, 1, op))

    def advertise(self) -> None:
        interval, _, kind, own = unpack_from("<HHBB", self.advert_params)
        self.next_advert = now() + interval * 0.000625
        me, rssi = self.address(own), pack("b", RSSI)
        for peer in radios:
            if peer is self or not (self.in_range() and peer.in_range()):
                continue
            # Duplicates are never filtered: a slow kernel drops a scan's first report.
            if peer.scanning and (not peer.scan_params[6] & 1 or me in peer.accept_list):
                peer.event(0x3E, bytes([2, 1, kind]) + me + self.advert + rssi)
                if peer.scan_params[0] and kind in (0, 2):
                    peer.event(0x3E, bytes([2, 1, 4]) + me + self.scan_response + rssi)
            want = peer.wanted
            if want and kind == 0 and (me in peer.accept_list if want[4] else me == want[5:12]):
                self.next_advert = peer.wanted = None
                timing = want[15:21]
                handle = Link(peer, self, timing).handle
                for end, role, other in ((peer, 0, me), (self, 1, peer.address(want[12]))):
                    end.event(0x3E, pack("<BBHB", 1, 0, handle, role) + other + timing + b"\0")
                return

    def link(self, data: bytes) -> Link | None:
        handle = int.from_bytes(data[:2], "little") & 0xFFF
        return next((link for link in links if link.handle == handle and self in link.ends), None)

    def receive(self) -> None:
        packet = os.read(self.fd, 4096)
        if packet[0] == 1:
            self.command(unpack_from("<H", packet, 1)[0], packet[4:])
        elif packet[0] == 2 and (link := self.link(packet[1:])):
            boundary = 0x1000 if packet[2] & 0x30 == 0x10 else 0x2000
            # BlueZ cannot be configured down to 23, so lower its Exchange MTU offers in flight.
            if boundary == 0x2000 and packet[5:10] in (b"\3\0\4\0\2", b"\3\0\4\0\3"):
                packet = packet[:10] + pack("<H", min(MTU, *unpack_from("<H", packet, 10)))
            link.queues[self].append(pack("<BH", 2, link.handle | boundary) + packet[3:])

    def command(self, op: int, args: bytes) -> None:
        match op:
            case 0x1009:  # read address
                self.complete(op, self.addresses[0])
            case 0x1405:  # read RSSI
                self.complete(op, args[:2] + pack("b", RSSI))
            case 0x200D:  # connect
                self.wanted = args
                self.status(op)
            case 0x200E:  # cancel a connection attempt
                self.complete(op, code=0 if self.wanted else 0x0C)
                if self.wanted:
                    self.event(0x3E, b"\1\2\0\0\0" + self.wanted[5:12] + bytes(7))
                self.wanted = None
            case 0x0406 | 0x2013 | 0x2016 | 0x2019:
                link = self.link(args)
                self.status(op, 0 if link else 0x02)
                if link:
                    self.link_command(link, op, args)
            case 0x201A | 0x201B:  # the peer supplies its key, or has none
                self.complete(op, args[:2])
                if link := self.link(args):
                    agreed = args[2:] == link.key
                    for end in link.ends:
                        end.event(0x08, bytes([0 if agreed else 6]) + args[:2] + bytes([agreed]))
            case 0x0401:  # a Classic inquiry, which finds nobody
                self.status(op)
                self.inquiry_ends = now() + args[3] * 1.28
            case 0x0405:  # a Classic page, which is never answered
                self.status(op)
                self.event(0x03, b"\4\0\0" + args[:6] + b"\1\0")
            case _ if self.configure(op, args):
                self.complete(op, FIXED.get(op, b""))
            case _:
                self.status(op, 0x01)

    def link_command(self, link: Link, op: int, args: bytes) -> None:
        handle = args[:2]
        match op:
            case 0x0406:  # disconnect
                if link.intact():
                    link.drop(link.others(self)[0], args[2])
                link.drop(self, 0x16)
            case 0x2013:  # change the connection's timing
                link.retime(args[4:10])
                for end in link.ends:
                    end.event(0x3E, b"\3\0" + handle + args[4:10])
            case 0x2016:  # read remote features
                self.event(0x3E, b"\4\0" + handle + FIXED[0x2003])
            case 0x2019:  # start encryption: keys are compared, data stays in the clear
                link.key = args[12:]
                for end in link.others(self):
                    end.event(0x3E, b"\5" + args[:12])

    def configure(self, op: int, args: bytes) -> bool:
        """Carries out a command that at most changes a setting, and says whether it was one."""
        match op:
            case 0x0402:
                self.inquiry_ends = None
            case 0x0C03:
                self.reset()
            case 0x2005:
                self.addresses[1] = args
            case 0x2006:
                self.advert_params = args
            case 0x2008:
                self.advert = args[: 1 + args[0]]
            case 0x2009:
                self.scan_response = args[: 1 + args[0]]
            case 0x200A:
                self.next_advert = now() + 0.01 if args[0] else None
            case 0x200B:
                self.scan_params = args
            case 0x200C:
                self.scanning = bool(args[0])
            case 0x2010:
                self.accept_list.clear()
            case 0x2011:
                self.accept_list.add(args)
            case 0x2012:
                self.accept_list.discard(args)
            case _:
                return op in FIXED or op >> 10 == 3
        return True


def main() -> None:
    radios.extend(Radio(index) for index in range(COUNT))
    while True:
        deadlines = [link.due for link in links]
        deadlines += [due for r in radios for due in (r.next_advert, r.inquiry_ends) if due]
        wait = max(0, min(deadlines) - now()) if deadlines else None
        ready = select.select([radio.fd for radio in radios], [], [], wait)[0]
        for radio in radios:
            if radio.fd in ready:
                radio.receive()
            if radio.next_advert and radio.next_advert <= now():
                radio.advertise()
            if radio.inquiry_ends and radio.inquiry_ends <= now():
                radio.inquiry_ends = None
                radio.event(0x01, b"\0")
        for link in links.copy():
            if link.due <= now():
                link.connection_event()


if __name__ == "__main__":
    main()
