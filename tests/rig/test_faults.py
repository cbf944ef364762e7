"""One Bluetooth game meets every failure in turn, and goes on after each with no question asked."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest import TestCase

import stranger
import system
from players import CHENG_SAN_QI, Pair, Player

# Each mill stops short of its capture, so that some failures strike in the removing phase.
ACTIONS = [part for turn in CHENG_SAN_QI for part in turn.replace("x", " x").split()]


class Survival(TestCase):
    pair: Pair
    actions: Iterator[str]

    @classmethod
    def setUpClass(cls) -> None:
        cls.pair = Pair(cls.enterClassContext(ExitStack()))
        cls.pair.meet()
        cls.actions = iter(ACTIONS)
        cls.pair.play([next(cls.actions) for _ in range(4)])

    def play_on(self) -> None:
        self.pair.play([next(self.actions)])

    @contextmanager
    def survived(self, in_phase: str | None = None) -> Iterator[None]:
        while in_phase not in (None, self.pair.host.state["phase"]):
            self.play_on()
        before = {field: self.pair.host.state[field] for field in ("position", "phase", "turns")}
        for player in self.pair.both:
            player.forget()
        yield
        self.pair.expect("connected")
        self.pair.expect_state(**before)
        self.play_on()
        for player in self.pair.both:
            self.assertEqual(player.unread("pairing") + player.unread("offer"), [])

    def hears(self, player: Player, advice: str) -> None:
        def heard() -> bool:
            return any(advice in error["message"] for error in player.unread("error"))

        system.wait_until(heard, f"{player.name} to hear {advice!r}")

    def test_a_killed_guest_between_a_mill_and_its_capture(self) -> None:
        with self.survived("removing"):
            self.pair.guest.kill()
            self.assertTrue(system.linked(1, 0))
            self.pair.guest.join(self.pair.host)

    def test_a_killed_host_between_a_mill_and_its_capture(self) -> None:
        with self.survived("removing"):
            self.pair.host.kill()
            self.pair.guest.expect("disconnected")
            self.pair.host.host()

    def test_a_stranger_writing_garbage(self) -> None:
        for player in self.pair.both:
            player.forget()
        asyncio.run(stranger.harass(adapter=2, victim=system.address(0), meanwhile=self.play_on))
        self.play_on()
        for player in self.pair.both:
            self.assertEqual(player.unread("disconnected") + player.unread("pairing"), [])

    def test_a_walk_out_of_range(self) -> None:
        with self.survived(), system.out_of_range(1):
            self.pair.expect("disconnected")

    def test_bluetoothd_killed(self) -> None:
        with self.survived(), system.daemon_stopped(signal.SIGKILL):
            self.pair.expect("disconnected")

    def test_bluetoothd_restarted(self) -> None:
        with self.survived(), system.daemon_stopped(signal.SIGTERM):
            for player in self.pair.both:
                self.hears(player, "bluetoothd, is not running")

    def test_the_guest_disconnects(self) -> None:
        with self.survived():
            system.disconnect(1, 0)
            self.pair.expect("disconnected")

    def test_the_guest_switches_off(self) -> None:
        with self.survived(), system.switched_off(1):
            self.hears(self.pair.guest, "switched off")
            self.pair.expect("disconnected")
            self.assertFalse(system.adapter_is(1, "Powered"))

    def test_the_host_disconnects(self) -> None:
        with self.survived():
            system.disconnect(0, 1)
            self.pair.expect("disconnected")

    def test_the_host_switches_off(self) -> None:
        with self.survived(), system.switched_off(0):
            self.hears(self.pair.host, "switched off")
            self.pair.expect("disconnected")

    def test_the_rest_is_played_on_a_lan(self) -> None:
        host, guest = self.pair.both
        with self.survived():
            self.pair.part()
            host.start("host", "--lan", "127.0.0.1:0")
            guest.start("join", "--lan", host.expect("listening")["address"])
        self.pair.play(list(self.actions))
        self.pair.expect("over", winner="X")
        self.pair.expect_state(turns=CHENG_SAN_QI)
