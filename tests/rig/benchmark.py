"""Times Tristone beside bare GATT in one boot, and counts the bytes of an action."""

import os
import random
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from statistics import median

import system
from players import Pair

ACTIONS, RECONNECTS = 40, 9

# Points that never line up: X and O take every other column, on rows far apart.
POINTS = (f"{column}{row}" for row in range(1, 16, 2) for column in "abcdefghijklmn")
chance = random.Random(1)


def timed(step: Callable[[], None]) -> float:
    # A pause of any length, so that no step keeps in time with the radio's connection events.
    time.sleep(chance.uniform(0.1, 0.3))
    start = time.monotonic()
    step()
    return time.monotonic() - start


def reconnect(begin: Callable[[], None], finish: Callable[[], None]) -> float:
    """From walking back into range, with the joiner already trying, until `finish` returns."""
    with system.out_of_range(1):
        system.wait_until(lambda: not system.linked(1, 0), "the link to drop")
        begin()
        time.sleep(chance.uniform(3, 3 + 1.28))  # any moment of the advertising interval
    start = time.monotonic()
    finish()
    return time.monotonic() - start


class Echo:
    def __init__(self, role: str, cleanup: ExitStack) -> None:
        command = [os.environ["GATT_ECHO"], role]
        pipe = subprocess.PIPE
        self.process = cleanup.enter_context(
            subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        )
        cleanup.callback(self.process.kill)
        self.ready()

    def say(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ready(self) -> None:
        assert self.process.stdout and self.process.stdout.readline() == "ready\n"

    def obey(self, line: str) -> None:
        self.say(line)
        self.ready()


def bare() -> tuple[list[float], list[float]]:
    with ExitStack() as cleanup:
        Echo("host", cleanup)
        joiner = Echo("join", cleanup)
        joiner.obey("connect")
        echoes = [timed(lambda: joiner.obey("echo")) for _ in range(ACTIONS)]
        again = [reconnect(lambda: joiner.say("connect"), joiner.ready) for _ in range(RECONNECTS)]
        joiner.obey("echo")
    system.disconnect(1, 0)
    return echoes, again


def guest_actions(pair: Pair, count: int) -> Iterator[float]:
    """From the guest's line until it shows the host's confirmation, saved."""

    def act() -> None:
        turns = [*pair.guest.state["turns"], next(POINTS)]
        pair.guest.say(turns[-1])
        pair.guest.expect_state(turns=turns)

    for _ in range(count):
        pair.play([next(POINTS)])
        yield timed(act)
        pair.expect_state(turns=pair.guest.state["turns"])


def fragment_sizes(pair: Pair, count: int) -> dict[str, Counter[int]]:
    """What the guest writes and is notified of, as D-Bus carries it, during `count` turns each."""
    watch = ["dbus-monitor", "--system", "path_namespace=/org/bluez/hci1"]
    with subprocess.Popen(watch, stdout=subprocess.PIPE, text=True) as monitor:
        assert monitor.stdout and monitor.stdout.readline()
        time.sleep(1)
        list(guest_actions(pair, count))
        time.sleep(1)
        monitor.terminate()
        messages = re.split(r"\n(?=\S)", monitor.stdout.read())
    sizes = {"written": Counter[int](), "notified": Counter[int]()}
    for message in messages:
        if value := re.search(r"array of bytes \[([^\]]*)\]", message):
            sizes["written" if "WriteValue" in message else "notified"][len(value[1].split())] += 1
    return sizes


def compare(what: str, ours: list[float], theirs: list[float]) -> None:
    def spread(times: list[float]) -> str:
        return f"{median(times) * 1000:.0f} ms ({min(times) * 1000:.0f}-{max(times) * 1000:.0f})"

    ratio = median(ours) / median(theirs)
    print(f"{what}, median of {len(ours)}: {spread(ours)}; bare {spread(theirs)}; {ratio:.2f}x")


def main() -> None:
    echoes, reconnects = bare()
    with ExitStack() as cleanup:
        pair = Pair(cleanup)
        pair.meet("gomoku")
        compare("Action confirmed", list(guest_actions(pair, ACTIONS)), echoes)

        def resumed() -> None:
            pair.expect("connected")
            pair.guest.expect("state")

        resumes = [reconnect(pair.guest.forget, resumed) for _ in range(RECONNECTS)]
        compare("Play resumed", resumes, reconnects)
        for way, sizes in fragment_sizes(pair, 10).items():
            counts = ", ".join(f"{count} of {size} bytes" for size, count in sorted(sizes.items()))
            print(f"Fragments {way} in 10 turns by each side, heartbeats included: {counts}")


if __name__ == "__main__":
    main()
