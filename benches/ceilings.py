"""The command's instructions for each byte, against a ceiling: python3 benches/ceilings.py [KIFU]

Unlike timings, callgrind's counts are the same on every run, so CI can fail on them.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COPIES = 200
CORNER = "+-------\n|.......\n|.......\n|.....O.\n|...X...\n|.......\n"

# For the sample's legal games on x86-64 with AVX2. Each leaves at most 10% of room.
CEILINGS: dict[str, tuple[list[str], float]] = {
    "stats": (["stats"], 20.0),
    "replay": (["list", "--fields", "position", "--format", "csv"], 43.5),
    "check": (["check"], 63.0),
    "search, whole board": (["search", "--moves-played", "Q16 D4"], 26.0),
    "search, corner": (["search", "--pattern", "corner.txt"], 35.5),
}


def instructions(kifu: Path, arguments: list[str], copies: int) -> int:
    """Runs the command on one thread, on so many copies of the sample."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "games.sgf").write_bytes(copies * sample())
        Path(folder, "corner.txt").write_text(CORNER)
        callgrind = ["valgrind", "--tool=callgrind", "--callgrind-out-file=profile"]
        command = [*callgrind, str(kifu), *arguments, "games.sgf", "--jobs", "1"]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        [total] = re.findall(r"^totals: (\d+)", Path(folder, "profile").read_text(), re.MULTILINE)
        return int(total)


def sample() -> bytes:
    return (ROOT / "examples/games.sgf").read_bytes()


def main() -> int:
    kifu = Path(sys.argv[1] if sys.argv[1:] else ROOT / "target/release/kifu").resolve()
    cpu = Path("/proc/cpuinfo")
    is_guarded = cpu.exists() and "avx2" in cpu.read_text()
    status = 0
    for name, (arguments, ceiling) in CEILINGS.items():
        # What the command needs to start does not count.
        added = instructions(kifu, arguments, 1 + COPIES) - instructions(kifu, arguments, 1)
        per_byte = added / (COPIES * len(sample()))
        is_over = is_guarded and per_byte > ceiling
        print(f"{name:20} {per_byte:6.2f}", f"(OVER {ceiling})" if is_over else "")
        status |= is_over
    if not is_guarded:
        print("The ceilings do not apply to this processor.")
    return status


if __name__ == "__main__":
    sys.exit(main())
