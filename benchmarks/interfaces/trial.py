"""One measurement, in a process of its own and in a folder with its inputs. It prints its result as JSON."""

import importlib
import json
import os
import sys

from benchmarks.interfaces.clock import Clock
from benchmarks.interfaces.features import Feature, named


def in_window(feature: Feature, clock: Clock) -> object:
    from benchmarks.interfaces import window
    from benchmarks.interfaces.user import User

    user = User(clock)
    if feature.file and feature.job != "open_last":
        user.open(feature.file)
    try:
        proof = getattr(window, feature.job)(user, feature)
        user.pause()
        return proof
    finally:
        print(*user.messages, sep="\n", file=sys.stderr)
        user.leave()


def in_script(feature: Feature, library: str, clock: Clock) -> object:
    """Imports count. The interpreter's start and end do not: udapi takes seconds to take its trees apart."""
    clock.start()
    module, name = ("python", feature.job) if library == "python" else ("peers", f"{library}_{feature.job}")
    proof = getattr(importlib.import_module(f"benchmarks.interfaces.{module}"), name)(feature)
    clock.stop()
    return proof


def main(name: str, interface: str, kind_of_time: str) -> None:
    feature, clock = named(name), Clock(kind_of_time == "cpu")
    proof = in_window(feature, clock) if interface == "window" else in_script(feature, interface, clock)
    print(json.dumps([clock.seconds, clock.stall, proof]), flush=True)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
