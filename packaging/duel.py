#!/usr/bin/env python3
"""Pairs two builds over loopback, plays a whole game, and checks that they agree.

usage: duel.py 'HOST COMMAND' 'JOINER COMMAND'

Each command starts a `tristone` with a data folder of its own.
"""

import json
import random
import shlex
import subprocess
import sys
from typing import Any

Event = dict[str, Any]


class Player:
    def __init__(self, command: list[str], *arguments: str) -> None:
        pipe = subprocess.PIPE
        command = ["timeout", "600", *command, "--json", *arguments]
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def say(self, line: str) -> None:
        assert self.process.stdin
        print(line, file=self.process.stdin, flush=True)

    def hear(self, kind: str) -> Event:
        assert self.process.stdout
        for line in self.process.stdout:
            event: Event = json.loads(line)
            if event["event"] == "error":
                sys.exit(f"A line was refused: {event['message']}")
            if event["event"] == kind:
                return event
        sys.exit(f"{self.process.args!r} ended before the event {kind}.")

    def board(self, turns: int) -> Event:
        """The state once so many turns are whole."""
        while True:
            state = self.hear("state")
            if len(state["turns"]) >= turns and state["phase"] != "removing":
                return state


def main() -> None:
    hosting, joining = map(shlex.split, sys.argv[1:])
    host = Player(hosting, "host", "--game", "chengsan", "--lan", "127.0.0.1:0")
    joiner = Player(joining, "join", "--lan", host.hear("listening")["address"])
    players = [host, joiner]
    assert host.hear("pairing")["code"] == joiner.hear("pairing")["code"]
    for player in players:
        player.say("/accept")

    chance = random.Random(1)
    turns: list[str] = []
    while True:
        ours, theirs = (player.board(len(turns)) for player in players)
        assert ours["turns"] == theirs["turns"] == turns
        assert ours["position"] == theirs["position"]
        if ours["phase"] == "over":
            break
        moves = [*hosting, "moves", "--game", "chengsan", "--after", " ".join(turns)]
        legal = subprocess.run(moves, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
        turns.append(chance.choice([it for it in legal if "x" in it] or legal))
        players[ours["position"].split()[1] == "O"].say(turns[-1])

    (winner,) = {player.hear("over")["winner"] for player in players}
    for player in players:
        player.say("/quit")
        assert player.process.wait() == 0
    print(f"Both saw the same {len(turns)} turns of Cheng San Qi, and the winner {winner}.")


if __name__ == "__main__":
    main()
