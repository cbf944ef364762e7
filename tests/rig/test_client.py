"""A client that knows only the docs plays the real host."""

import asyncio
from contextlib import ExitStack
from unittest import TestCase

import client
import system
from players import Player


class Docs(TestCase):
    def test_a_python_client_pairs_and_plays(self) -> None:
        host = Player("小梅", self.enterContext(ExitStack()))
        host.host()
        asyncio.run(self.visit(host))
        host.expect_state(turns=["d6", "f4"])
        host.expect("disconnected")

    async def visit(self, host: Player) -> None:
        async with asyncio.timeout(system.PATIENCE), client.join(1, system.address(0)) as guest:
            code, name, game = await guest.shake_hands("Python")
            self.assertEqual((name, game), ("小梅", "chengsan"))
            await asyncio.to_thread(host.expect, "pairing", code=code, peer="Python")
            host.say("/accept")
            await guest.sit_down()
            await asyncio.to_thread(host.expect_state, turns=[])

            # At MTU 23 this is several windows long.
            host.say("/chat " + "成三" * 150)
            self.assertEqual(await guest.next_event(), ("X", "成三" * 150))
            host.say("d6")
            self.assertEqual(await guest.next_event(), ("X", "d6"))
            await guest.place("f4")
            self.assertEqual(await guest.next_event(), ("O", "f4"))
