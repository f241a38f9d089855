#!/usr/bin/env python3
"""Measures what `manopla bench` can't: whole processes, the real window and memory.

Run it from the project's root, on Linux, with Xvfb, Mesa, Tiled and hyperfine installed.
docs/performance.md says what each figure means.
"""

import json
import os
import shlex
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

MANOPLA = Path("target/release/manopla").resolve()
EMPTY_WINDOW = Path("target/release/examples/empty-window").resolve()
FARM = Path("maps/farm.map").resolve()


def run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def medians_ms(runs, *measures):
    """Takes turns between the measures, so that they share whatever else the machine does."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [statistics.median(times) * 1000 for times in zip(*rounds)]


def command_ms(runs, *commands):
    lines = (shlex.join(map(str, command)) for command in commands)
    run("hyperfine", "-N", "--warmup", "2", "--runs", str(runs), "--export-json", "times.json", *lines)
    return [result["median"] * 1000 for result in json.loads(Path("times.json").read_text())["results"]]


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def megabytes(process):
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def first_frame(*command):
    began = time.perf_counter()
    with running(*command) as process:
        process.stdout.readline()
        return time.perf_counter() - began


def tiled():
    run(MANOPLA, "convert", FARM, "a.tmx")
    for ours, theirs in [
        ((MANOPLA, "convert", "a.tmx", "a.png"), ("tmxrasterizer", "a.tmx", "b.png")),
        ((MANOPLA, "convert", "a.tmx", "a.map"), ("tiled", "--export-map", "tmx", "a.tmx", "b.tmx")),
    ]:
        mine, other = command_ms(41, ours, theirs)
        print(f"TMX to {ours[-1][1:]}: {mine:.1f} ms; {theirs[0]} {other:.1f} ms; {other / mine:.1f} times")


def check():
    for count in (10_000, 100_000):
        ring = [
            {"id": id, "name": f"Room {id}", "description": "A room like the last.",
             "exits": [{"direction": 3, "destination": id % count + 1, "description": ""},
                       {"direction": 4, "destination": (id - 2) % count + 1, "description": ""}]}
            for id in range(1, count + 1)
        ]
        Path(f"{count}.json").write_text(json.dumps(ring, indent=1))
    few, many = command_ms(7, (MANOPLA, "check", "10000.json"), (MANOPLA, "check", "100000.json"))
    print(f"check: 10,000 in {few:.0f} ms; 100,000 in {many:.0f} ms; {many / few:.1f} times")


def window():
    ours, empty = medians_ms(11, lambda: first_frame(MANOPLA), lambda: first_frame(EMPTY_WINDOW))
    print(f"first frame: {ours:.0f} ms; empty window {empty:.0f} ms; {ours / empty:.2f} times")

    with running(EMPTY_WINDOW) as process:
        for _ in range(300):
            process.stdout.readline()
        empty = megabytes(process)
    run(MANOPLA, "generate", "busy.map", "--seed", "1", "--difficulty", "10", "--style", "arena")
    subprocess.run([MANOPLA, "autoplay", "busy.map", "--players", "4", "--record", "busy.replay"], capture_output=True)
    with running(MANOPLA, "replay", "busy.replay") as process:
        frames = [[int(word) for word in process.stdout.readline().split()] for _ in range(900)]
        gap, made, submitted = (statistics.median(column) for column in zip(*frames))
        print(f"four players in the window: {1e6 / gap:.1f} frames a second;",
              f"{made:.0f} µs to make each, {submitted:.0f} µs to submit it")
        print(f"memory in play: {megabytes(process):.0f} MB; empty window {empty:.0f} MB")

    with running(MANOPLA, "edit", "new.map") as process:
        time.sleep(3)
        before = cpu_seconds(process)
        time.sleep(10)
        print(f"idle editor: {(cpu_seconds(process) - before) * 10:.1f}% of a core")


def soak():
    with running(MANOPLA, "bench", "--soak") as process:
        sizes = [megabytes(process) for minute in process.stdout if int(minute) in (5, 30, 59)]
    print("memory after 5, 30 and 59 minutes of bot play:", ", ".join(f"{size:.1f} MB" for size in sizes))


def main():
    run("cargo", "build", "--release", "--bins", "--examples")
    subprocess.run([MANOPLA, "bench"], check=True)
    screen = ("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
    with tempfile.TemporaryDirectory() as folder, running(*screen, stderr=subprocess.DEVNULL) as server:
        os.chdir(folder)
        os.environ.update(
            DISPLAY=":" + server.stdout.readline().strip(), QT_QPA_PLATFORM="offscreen",
            XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder, MANOPLA_TRACE_FRAMES="1",
        )
        for measure in (tiled, check, window, soak):
            measure()


if __name__ == "__main__":
    main()
