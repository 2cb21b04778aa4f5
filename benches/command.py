#!/usr/bin/env python3
"""Measures the speed and memory of the `kifu` command against its targets.

    cargo build --release -p kifu-cli --bin kifu -p kifu-db --examples
    benches/command.py WORKLOADS [GROUP...]

WORKLOADS is a folder that holds plain.sgf or plain.sgf.xz. The inputs, about 4 GB, are made from
it. Each speed is a ratio of best times, with the rivals run in turn. It needs gzip, bzip2, xz,
unzip, find and GNU time. The exit status is 1 if a target is missed.
"""

import argparse
import contextlib
import itertools
import json
import lzma
import random
import re
import shlex
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

MB = 1_000_000
RELEASE = Path(__file__).resolve().parent.parent / "target" / "release"
FOUR_FIELDS = "--format csv --fields black,white,date,result"

# The rows of each, and the most time that its search may take as a multiple of that of `stats`.
DIAGRAMS: dict[str, tuple[str, float]] = {
    "a whole board": ("(;SZ[19];B[pd];W[dp];B[pq];W[dd])", 1.5),
    "a corner": ("+------- |....... |....... |.....O. |...X... |....... |....... |.......", 4),
    "a side": ("------- ....... ....... ..X..X. ....... .......", 6),
    "3 by 3 anywhere": ("?X? X.X oOo", 10),
}


@dataclass
class Figure:
    """A measurement, and the bounds that it must lie within."""

    name: str
    value: float
    detail: str
    least: float | None = None
    most: float | None = None

    def is_met(self) -> bool:
        too_low = self.least is not None and self.value < self.least
        too_high = self.most is not None and self.value > self.most
        return not (too_low or too_high)

    def row(self) -> str:
        target = f">= {self.least}" if self.most is None else f"<= {self.most}"
        verdict = "" if self.is_met() else " MISSED"
        return f"| {self.name} | {self.value:.2f} | {target}{verdict} | {self.detail} |"


def ogs_record(game: bytes, chance: random.Random) -> str:
    """A game's moves, among as many other fields as the server writes."""
    ids = {"white_player_id": chance.randrange(10**6), "black_player_id": chance.randrange(10**6)}
    ids["game_id"] = chance.randrange(10**8)
    players = {
        color: {"username": f"player{number}", "rank": chance.uniform(5, 38), "id": number}
        | {"professional": False, "egf": round(chance.uniform(100, 2500), 3)}
        for color, number in zip(["white", "black"], ids.values(), strict=False)
    }
    periods = {"periods": 5, "period_time": 30}
    points = re.findall(rb";[BW]\[([a-s]{2})]", game)
    record = {
        **ids,
        **{"game_name": "Friendly Match", "players": players, "ranked": True, "handicap": 0},
        **{"komi": 6.5, "width": 19, "height": 19, "rules": "japanese", "phase": "finished"},
        "time_control": {"system": "byoyomi", "speed": "live", "main_time": 600, **periods},
        "initial_player": "black",
        "moves": [[x - 97, y - 97, round(chance.lognormvariate(8.5, 1))] for x, y in points],
        **{f"some_rule_of_play_{number}": number % 2 == 0 for number in range(20)},
        "initial_state": {"black": "", "white": ""},
        "start_time": 1_500_000_000 + chance.randrange(10**8),
        "clock": ids | {f"{color}_time": {"thinking_time": 12.5, **periods} for color in players},
        **{"winner": ids["white_player_id"], "outcome": "Resignation"},
    }
    return json.dumps(record, separators=(",", ":"))


class Inputs:
    """Makes each input when it is first asked for, and gives its path quoted for a shell."""

    def __init__(self, workloads: Path, scratch: Path) -> None:
        plain = workloads / "plain.sgf"
        packed = workloads / "plain.sgf.xz"
        self.plain = plain.read_bytes() if plain.exists() else lzma.decompress(packed.read_bytes())
        self.games = re.split(rb"(?m)^(?=\(;)", self.plain)[1:]
        self.scratch = scratch

    def made(self, name: str, make: Callable[[Path], None]) -> str:
        path = self.scratch / name
        if not path.exists():
            partial = self.scratch / f"partial-{name}"
            make(partial)
            partial.rename(path)
        return shlex.quote(str(path))

    def numbered(self, count: int) -> Iterator[tuple[str, bytes]]:
        for number, game in zip(range(count), itertools.cycle(self.games)):
            yield f"{number // 1000:04}/{number:07}.sgf", game

    def collection(self, megabytes: int) -> str:
        def make(path: Path) -> None:
            with path.open("wb") as file:
                file.writelines([self.plain] * round(megabytes * MB / len(self.plain)))

        return self.made(f"{megabytes}.sgf", make)

    def diagram(self, name: str) -> str:
        def make(path: Path) -> None:
            path.write_text(DIAGRAMS[name][0].replace(" ", "\n"))

        return self.made(f"{name}.txt", make)

    def random_openings(self, count: int) -> str:
        """Games of 20 moves that have next to nothing in common."""
        points = ["".join(pair) for pair in itertools.product("abcdefghijklmnopqrs", repeat=2)]
        game, chance = "(" + ";B[{}];W[{}]" * 10 + ")\n", random.Random(19)

        def make(path: Path) -> None:
            with path.open("w") as file:
                file.writelines(game.format(*chance.choices(points, k=20)) for _ in range(count))

        return self.made(f"{count}-random.sgf", make)

    def ogs(self, megabytes: int) -> str:
        """The games as OGS's dump has them, a record a line."""
        chance = random.Random(19)
        lines = "".join(ogs_record(game, chance) + "\n" for game in self.games).encode()

        def make(path: Path) -> None:
            with path.open("wb") as file:
                file.writelines([lines] * round(megabytes * MB / len(lines)))

        return self.made(f"{megabytes}.jsonl", make)

    def folder(self, count: int) -> str:
        def make(path: Path) -> None:
            for name, game in self.numbered(count):
                (path / name).parent.mkdir(parents=True, exist_ok=True)
                (path / name).write_bytes(game)

        return self.made(f"{count}-files", make)

    def tar(self, count: int, packer: str, extension: str) -> str:
        def make(path: Path) -> None:
            command = f"{packer} > {shlex.quote(str(path))}"
            with subprocess.Popen(command, shell=True, stdin=subprocess.PIPE) as process:
                assert process.stdin
                for name, game in self.numbered(count):
                    member = tarfile.TarInfo(name)
                    member.size = len(game)
                    process.stdin.write(member.tobuf() + game + bytes(-len(game) % 512))
                process.stdin.write(bytes(1024))

        return self.made(f"{count}.tar.{extension}", make)

    def xz(self, streams: int) -> str:
        """Streams of their own, since one stream would pack the repeats to nothing."""

        def make(path: Path) -> None:
            path.write_bytes(lzma.compress(self.plain) * streams)

        return self.made(f"{streams}.sgf.xz", make)

    def xz_blocks(self, megabytes: int) -> str:
        """Blocks of the default size, with a window too small to reach the repeats."""
        command = f"xz -1 -T2 --block-size=24MiB < {self.collection(megabytes)}"

        def make(path: Path) -> None:
            seconds(f"{command} > {shlex.quote(str(path))}")

        return self.made(f"{megabytes}-blocks.sgf.xz", make)

    def zip(self, count: int) -> str:
        def make(path: Path) -> None:
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, game in self.numbered(count):
                    archive.writestr(name, game)

        return self.made(f"{count}.zip", make)


@dataclass
class Bench:
    inputs: Inputs
    kifu: str
    every_event: str
    many_searches: str
    runs: int

    def best(self, *commands: str) -> list[float]:
        """The shortest time of each command, in seconds."""
        rounds = [[seconds(command) for command in commands] for _ in range(self.runs)]
        return [min(times) for times in zip(*rounds, strict=True)]

    def peak(self, arguments: str, before: str = "", after: str = "") -> float:
        """The command's peak resident memory, in MB. A child of Python would inherit Python's."""
        with tempfile.NamedTemporaryFile("r") as report:
            measured = f"command time -f '%x %M' -o {report.name} {self.kifu} {arguments}"
            seconds(f"{before} {measured} {after}")
            status, kibibytes = report.read().split()[-2:]
        if status != "0":
            sys.exit(f"kifu {arguments} ended with status {status}")
        return int(kibibytes) * 1024 / MB


def seconds(command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, shell=True, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def thread_times(command: str) -> Counter[str]:
    """Nanoseconds of CPU by the name of the thread, as last seen before the command ended."""
    seen = {}
    with subprocess.Popen(command, shell=True, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(OSError):
                for task in Path(f"/proc/{process.pid}/task").iterdir():
                    spent = int((task / "schedstat").read_text().split()[0])
                    seen[task] = Counter({(task / "comm").read_text().strip(): spent})
            time.sleep(0.02)
    return sum(seen.values(), Counter())


def against(ours: float, theirs: float) -> str:
    return f"{ours:.3f} s against {theirs:.3f} s"


def overhead(bench: Bench) -> Iterator[Figure]:
    file = bench.inputs.collection(500)
    reader, stats, listed = bench.best(
        f"{bench.every_event} {file}",
        f"{bench.kifu} stats -j 1 {file}",
        f"{bench.kifu} list -j 1 {FOUR_FIELDS} {file}",
    )
    name = "Speed of `stats -j 1` over `GameReader`, 500 MB"
    yield Figure(name, reader / stats, against(stats, reader), least=0.6)
    name = "Speed of `list -j 1` on four fields over `stats -j 1`"
    yield Figure(name, stats / listed, against(listed, stats), least=1)


def threads(bench: Bench) -> Iterator[Figure]:
    file = bench.inputs.collection(500)
    single, double = (f"{bench.kifu} stats -j {jobs} {file}" for jobs in (1, 2))
    one, two, apart = bench.best(single, double, f"{single} & {single}; wait")
    # On a shared host, two cores may be far from twice as fast as one.
    detail = f"{against(two, one)}; two processes at once gain {2 * one / apart:.2f}"
    yield Figure("Speed of two threads over one, 500 MB", one / two, detail, least=1.8)


def serial(bench: Bench) -> Iterator[Figure]:
    """What one thread must do for a divided file, however many others there are. Linux only."""
    times = thread_times(f"exec {bench.kifu} stats -j 2 {bench.inputs.collection(2000)}")
    reader, caller = (100 * times[name] / sum(times.values()) for name in ("kifu-read", "kifu"))
    detail = f"beside it, the caller's thread takes {caller:.1f}% to add up the results"
    yield Figure("Percent of CPU time in the one reader of a 2 GB file", reader, detail, most=2)


def several(bench: Bench) -> Iterator[Figure]:
    two = " ".join([bench.inputs.tar(1_000_000, "gzip -1", "gz")] * 2)
    one, both = bench.best(*(f"{bench.kifu} stats -j {jobs} {two}" for jobs in (1, 2)))
    name = "Speed of two threads over one, two .tar.gz of a million games"
    yield Figure(name, one / both, against(both, one), least=1.7)


def archives(bench: Bench) -> Iterator[Figure]:
    for kind, tool, file in [
        (".tar.gz", "gzip", bench.inputs.tar(50_000, "gzip", "gz")),
        (".tar.bz2", "bzip2", bench.inputs.tar(12_000, "bzip2", "bz2")),
        (".sgf.xz", "xz", bench.inputs.xz(10)),
    ]:
        ours, theirs = bench.best(f"{bench.kifu} stats {file}", f"{tool} -dc {file}")
        name = f"Time of `stats` on a {kind} over `{tool} -dc`"
        yield Figure(name, ours / theirs, against(ours, theirs), most=1.1)


def unpacking(bench: Bench) -> Iterator[Figure]:
    bzip2 = bench.inputs.tar(24_000, "bzip2", "bz2")
    for kind, peer, file in [
        ("one bzip2 stream", "bzip2 -dc", bzip2),
        ("xz in blocks", "xz -T1 -dc", bench.inputs.xz_blocks(200)),
        ("a zip of 50,000 games", "unzip -p", bench.inputs.zip(50_000)),
    ]:
        ours = [f"{bench.kifu} stats -j {jobs} {file}" for jobs in (1, 2)]
        one, two, theirs = bench.best(*ours, f"{peer} {file}")
        name = f"Speed of `stats -j 2` on {kind} over `{peer}`"
        detail = f"{against(two, theirs)}; {one:.3f} s with `-j 1`"
        yield Figure(name, theirs / two, detail, least=1.7)
    peaks = {jobs: bench.peak(f"stats -j {jobs} {bzip2}") for jobs in (1, 2)}
    yield Figure(
        "Peak MB, one bzip2 stream, `-j 2`", peaks[2], f"{peaks[1]:.1f} with `-j 1`", most=64
    )


def files(bench: Bench) -> Iterator[Figure]:
    folder = bench.inputs.folder(100_000)
    cat, *ours = bench.best(
        f"find {folder} -type f -exec cat {{}} +",
        f"{bench.kifu} stats -j 1 {folder}",
        f"{bench.kifu} stats {folder}",
    )
    for command, taken in zip(["stats -j 1", "stats"], ours, strict=True):
        name = f"Time of `{command}` on 100,000 files over `find` and `cat`"
        yield Figure(name, taken / cat, against(taken, cat), most=1.3)


def ogs(bench: Bench) -> Iterator[Figure]:
    file = bench.inputs.ogs(200)
    loads = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"
    python, one, every = bench.best(
        f"{shlex.join([sys.executable, '-c', loads])} {file}",
        *(f"{bench.kifu} list {jobs} {FOUR_FIELDS} {file}" for jobs in ("-j 1", "")),
    )
    name = "Speed of `list` on 200 MB of OGS's JSON over `json.loads` on one core"
    detail = f"{against(every, python)}; {python / one:.2f} with `-j 1`"
    yield Figure(name, python / every, detail, least=5)
    yield Figure("Peak MB, the same, `-j 4`", bench.peak(f"stats -j 4 {file}"), "`stats`", most=100)


def scaling(bench: Bench) -> Iterator[Figure]:
    commands = [f"stats {bench.inputs.collection(size)}" for size in (200, 2000)]
    small, large = bench.best(*(f"{bench.kifu} {command}" for command in commands))
    yield Figure("Time on 2 GB over 200 MB", large / small, against(large, small), most=11)
    small, large = (bench.peak(command) for command in commands)
    # How many batches are in flight at the worst moment is a matter of chance.
    name = "MB more memory on 2 GB than on 200 MB"
    yield Figure(name, large - small, f"{large:.1f} MB against {small:.1f} MB", most=6)


def pipe(bench: Bench) -> Iterator[Figure]:
    source = f"cat {bench.inputs.collection(500)} {bench.inputs.collection(500)} |"
    peaks = {jobs: bench.peak(f"stats - -j {jobs}", before=source) for jobs in (1, 2, 8, 64)}
    detail = ", ".join(f"{peak:.1f} with `-j {jobs}`" for jobs, peak in peaks.items())
    yield Figure("Peak MB, 1 GB piped into `stats -`", max(peaks.values()), detail, most=32)


def memory(bench: Bench) -> Iterator[Figure]:
    for name, file in [
        ("a 2 GB collection", bench.inputs.collection(2000)),
        ("a .tar.gz of a million games", bench.inputs.tar(1_000_000, "gzip -1", "gz")),
    ]:
        commands = ["stats", "list --format parquet"]
        peaks = {command: bench.peak(f"{command} -j 4 {file}") for command in commands}
        detail = ", ".join(f"{peak:.1f} for `{command}`" for command, peak in peaks.items())
        yield Figure(f"Peak MB, {name}, `-j 4`", max(peaks.values()), detail, most=100)


def slow_reader(bench: Bench) -> Iterator[Figure]:
    four = " ".join([bench.inputs.tar(50_000, "gzip", "gz")] * 4)
    reader = "| (sleep 2; head -c 200000000)"
    peaks = {name: bench.peak(f"{name} -j 4 {four}", after=reader) for name in ("json", "filter")}
    detail = ", ".join(f"{peak:.1f} for `{command}`" for command, peak in peaks.items())
    name = "Peak MB, four archives and a slow reader, `-j 4`"
    yield Figure(name, max(peaks.values()), detail, most=100)


def search(bench: Bench) -> Iterator[Figure]:
    file = bench.inputs.collection(100)
    # The games are repeated, and this leaves the tree that the default gives for one copy of them.
    least = 2 * round(100 * MB / len(bench.inputs.plain))
    kinds: dict[str, tuple[str, float]] = {}
    for name, (_, most) in DIAGRAMS.items():
        kinds[f"`search`, {name},"] = (f"search --pattern {bench.inputs.diagram(name)}", most)
    kinds["`openings --depth 20`"] = (f"openings --depth 20 --min-games {least} 2>&1", 3)
    commands = ["stats", *(command for command, _ in kinds.values())]
    stats, *ours = bench.best(*(f"{bench.kifu} {command} -j 1 {file}" for command in commands))
    for (kind, (_, most)), taken in zip(kinds.items(), ours, strict=True):
        name = f"Time of {kind} over `stats`, 100 MB, `-j 1`"
        yield Figure(name, taken / stats, against(taken, stats), most=most)


def loaded(bench: Bench) -> Iterator[Figure]:
    file, patterns = bench.inputs.collection(100), list(map(bench.inputs.diagram, DIAGRAMS))
    commands = ["list --fields position", *(f"search --pattern {it}" for it in patterns)]
    replay, *scans = bench.best(*(f"{bench.kifu} {command} -j 1 {file}" for command in commands))
    example = " ".join([bench.many_searches, file, *patterns])
    runs = [subprocess.getoutput(example).splitlines() for _ in range(bench.runs)]
    load, *searches = (min(float(it.split()[0]) for it in row) for row in zip(*runs, strict=True))
    name = "Time of loading over `list --fields position`, 100 MB, one thread"
    yield Figure(name, load / replay, against(load, replay), most=2)
    games, size = map(int, re.findall(r" (\d+)", runs[0][0]))
    yield Figure("KB for each loaded game", size / games / 1000, f"{games} games", most=2.5)
    for kind, scan, taken, least in zip(DIAGRAMS, scans, searches, [8, 3, 2, 2], strict=True):
        name = f"Speed of a search of loaded games over `search -j 1`, {kind}"
        yield Figure(name, scan / taken, against(taken, scan), least=least)


def search_memory(bench: Bench) -> Iterator[Figure]:
    command = f"search --pattern {bench.inputs.diagram('3 by 3 anywhere')}"
    small, large = (bench.peak(f"{command} {bench.inputs.collection(size)}") for size in (100, 500))
    name = "MB more memory for `search` on 500 MB than on 100 MB"
    yield Figure(name, large - small, f"{large:.1f} MB against {small:.1f} MB", most=6)
    peak = bench.peak(f"openings --min-games 1 {bench.inputs.random_openings(1_000_000)}")
    name = "Peak MB, `openings --min-games 1` on a million games that all differ"
    yield Figure(name, peak, "both the sort and the tree reach their limits", most=128)


GROUPS = {
    group.__name__.replace("_", "-"): group
    for group in (
        *(overhead, threads, serial, archives, unpacking, several, files, ogs),
        *(search, loaded, search_memory),
        *(scaling, pipe, memory, slow_reader),
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workloads", type=Path)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--build", type=Path, default=RELEASE, help="where the binaries are")
    parser.add_argument("--scratch", type=Path, help="keep the inputs here for later runs")
    parser.add_argument("--runs", type=int, default=5, help="how often to time each command")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(sorted(unknown))}")

    with tempfile.TemporaryDirectory() as temporary:
        scratch = arguments.scratch or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        bench = Bench(
            Inputs(arguments.workloads, scratch),
            kifu=shlex.quote(str(arguments.build / "kifu")),
            every_event=shlex.quote(str(arguments.build / "examples" / "every_event")),
            many_searches=shlex.quote(str(arguments.build / "examples" / "many_searches")),
            runs=arguments.runs,
        )
        print("| Measure | Value | Target | From |\n|---|---|---|---|")
        missed = False
        for name in arguments.groups or GROUPS:
            for figure in GROUPS[name](bench):
                print(figure.row(), flush=True)
                missed |= not figure.is_met()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
