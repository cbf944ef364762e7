"""Whole games over Bluetooth."""

from contextlib import ExitStack
from unittest import TestCase

import system
from players import CHENG_SAN_QI, Pair

LONG_CHAT = "火车上没有信号我们来下一盘成三棋怎么样呢" * 20


class Evening(TestCase):
    def test_three_games_with_every_courtesy(self) -> None:
        pair = Pair(self.enterContext(ExitStack()))
        host, guest = pair.both
        # As a desktop's Bluetooth settings leave it, which would send the guest to Classic.
        system.set_adapter(0, "Discoverable", True)
        pair.meet()
        system.wait_until(lambda: not system.adapter_is(1, "Discovering"), "the scan to stop")

        pair.play([*CHENG_SAN_QI[:3], "g7"])
        pair.agree(guest, "undo")
        pair.expect_state(turns=CHENG_SAN_QI[:3])

        self.assertEqual(len(LONG_CHAT), 400)
        for speaker, listener in (guest, host), (host, guest):
            speaker.say(f"/chat {LONG_CHAT}")
            listener.expect("chat", text=LONG_CHAT)

        guest.say("a1")
        guest.expect("error")
        pair.play(CHENG_SAN_QI[3:])
        pair.expect("over", winner="X")

        pair.agree(guest, "rematch")
        host.expect_state(turns=[], you="O")
        guest.expect_state(turns=[], you="X")
        pair.play(CHENG_SAN_QI[:5])
        pair.agree(host, "draw")
        pair.expect("over", winner=None)

        pair.agree(host, "rematch")
        pair.expect_state(turns=[])
        pair.play(["d6"])
        host.say("/resign")
        pair.expect("over", winner="O")

        self.assertEqual(host.unread("disconnected") + guest.unread("disconnected"), [])
        pair.part()


class Families(TestCase):
    def play_out(self, game: str, turns: str) -> None:
        # Longer than an advertisement holds, and new to a guest that remembers the adapter.
        pair = Pair(self.enterContext(ExitStack()), f"{game}在开往南方的火车上等你")
        pair.meet(game)
        pair.play(turns.split())
        pair.expect("over", winner="X")
        pair.expect_state(game=game, phase="over")
        pair.part()

    def test_reversi(self) -> None:
        self.play_out("reversi", "e6 f4 e3 f6 g5 d6 e7 f5 c5")

    def test_renju(self) -> None:
        self.play_out("renju", "h8 h9 i8 i9 j8 j9 k8 k9 l8")
