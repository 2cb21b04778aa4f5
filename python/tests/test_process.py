"""Threads, signals, forks and exits. Each script runs in an interpreter of its own.

A script that would otherwise run for many minutes fails by its timeout.
"""

import os
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc, fork and FIFOs")

PRELUDE = """
import os, pathlib, signal, sys, threading, time
import kifu

ENDLESS = ["games.sgf"] * 100_000
NOTHING = {"where": "position~Z", "jobs": 1}

def scan_threads(name="kifu-"):
    count = 0
    for task in pathlib.Path("/proc/self/task").iterdir():
        try:
            count += (task / "comm").read_text().startswith(name)
        except OSError:
            pass
    return count

def wait_for(condition):
    while not condition():
        time.sleep(0.01)

def press_ctrl_c_during_the_scan():
    def press():
        wait_for(scan_threads)
        time.sleep(0.2)
        os.kill(os.getpid(), signal.SIGINT)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press, daemon=True).start()
"""

CONSUMERS = {
    "games": ("", "list(kifu.games(paths, **options))"),
    "batches": ("", "list(kifu.batches(paths, 'turn', 1, **options))"),
    "pyarrow": ("import pyarrow", "pyarrow.table(kifu.table(paths, **options))"),
    "polars": ("import polars", "polars.DataFrame(kifu.table(paths, **options))"),
    "duckdb": ("import duckdb", "duckdb.from_arrow(kifu.table(paths, **options)).fetchall()"),
}


@pytest.fixture
def run(write):
    folder = write(("(;GM[1]" + ";B[aa];W[bb];AE[aa][bb]" * 100 + ")") * 1000).parent

    def run(script):
        command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
        # With one arena, glibc holds no reserves that a cap on address space would miss.
        env = {**os.environ, "MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_THRESHOLD_": "131072"}
        done = subprocess.run(
            command, cwd=folder, env=env, capture_output=True, text=True, timeout=60
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.strip()

    return run


@pytest.mark.parametrize(("setup", "consume"), CONSUMERS.values(), ids=CONSUMERS)
def test_ctrl_c_ends_a_scan_that_selects_nothing(run, setup, consume):
    script = f"""
        {setup}
        paths, options = ENDLESS, NOTHING
        press_ctrl_c_during_the_scan()
        try:
            try:
                {consume}
            except Exception as error:
                # DuckDB may handle the signal itself. Nothing else may swallow it.
                if str(error) == "Query interrupted":
                    raise KeyboardInterrupt
                time.sleep(0.1)
        except KeyboardInterrupt:
            wait_for(lambda: scan_threads() == 0)
            print("interrupted")
    """
    assert run(script) == "interrupted"


def test_ctrl_c_reaches_a_read_on_arrow_s_own_thread(run):
    script = """
        import pyarrow as pa, pyarrow.dataset as ds
        pa.enable_signal_handlers(False)
        reader = pa.RecordBatchReader.from_stream(kifu.table(ENDLESS, **NOTHING))
        press_ctrl_c_during_the_scan()
        try:
            try:
                ds.Scanner.from_batches(reader).to_table()
            finally:
                time.sleep(0.1)
        except KeyboardInterrupt:
            print("interrupted")
    """
    assert run(script) == "interrupted"


def test_ctrl_c_leaves_a_table_on_a_python_thread_alone(run):
    script = """
        import pyarrow as pa
        os.mkfifo("pipe.sgf")
        table = kifu.table("pipe.sgf")
        reader = threading.Thread(target=lambda: print(len(pa.table(table))))
        reader.start()
        with open("pipe.sgf", "w") as pipe:
            try:
                press_ctrl_c_during_the_scan()
                time.sleep(60)
            except KeyboardInterrupt:
                time.sleep(0.2)
                pipe.write("(;B[aa])")
        reader.join()
    """
    assert run(script) == "1"


def test_another_owner_keeps_the_wake_up_socket(run):
    script = """
        _, theirs = os.pipe2(os.O_NONBLOCK)
        signal.set_wakeup_fd(theirs)
        kifu.table("games.sgf")
        print(signal.set_wakeup_fd(-1) == theirs)
    """
    assert run(script) == "True"


@pytest.mark.parametrize(("setup", "consume"), CONSUMERS.values(), ids=CONSUMERS)
def test_the_gil_is_released_while_reading(run, setup, consume):
    script = f"""
        {setup}
        def feed():
            with open("pipe.sgf", "w") as pipe:
                time.sleep(0.2)
                pipe.write("(;B[aa])(;B[bb])")

        os.mkfifo("pipe.sgf")
        threading.Thread(target=feed).start()
        paths, options = "pipe.sgf", {{}}
        print(len({consume}))
    """
    assert run(script) == "2"


@pytest.mark.parametrize(
    ("start", "stop"),
    [
        ("kifu.games(ENDLESS, jobs=3)", "del scan"),
        ("kifu.games(ENDLESS, jobs=3)", "scan.close()"),
        ("kifu.batches(ENDLESS, 'turn', jobs=3)", "del scan"),
        ("pa.RecordBatchReader.from_stream(kifu.table(ENDLESS, jobs=3))", "del scan"),
    ],
)
def test_threads_run_from_the_first_read_until_the_scan_is_dropped(run, start, stop):
    script = f"""
        import pyarrow as pa
        scan = {start}
        time.sleep(0.1)
        print(scan_threads())
        next(scan)
        wait_for(lambda: scan_threads("kifu-scan") == 3)
        {stop}
        wait_for(lambda: scan_threads() == 0)
    """
    assert run(script) == "0"


def test_the_interpreter_exits_while_scans_are_running(run):
    script = """
        import pyarrow as pa, pyarrow.dataset as ds
        games = kifu.games(ENDLESS, jobs=1)
        next(games)
        reader = pa.RecordBatchReader.from_stream(kifu.table(ENDLESS, **NOTHING))
        batches = ds.Scanner.from_batches(reader).scan_batches()
        threading.Thread(target=list, args=[kifu.games(ENDLESS, **NOTHING)], daemon=True).start()
        wait_for(lambda: scan_threads("kifu-scan") == 3)
        print("exiting")
    """
    assert run(script) == "exiting"


def test_a_forked_child_can_start_a_scan_and_cannot_go_on_with_one(run):
    script = """
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        started, unstarted = kifu.games(ENDLESS), kifu.games("games.sgf")
        next(started)
        if os.fork() == 0:
            try:
                list(started)
            except RuntimeError as error:
                print(len(list(unstarted)), error)
        else:
            os.wait()
    """
    assert run(script).startswith("1000 this scan was started before the process forked")


def test_a_loop_over_batches_that_is_left_stops_their_threads(run):
    script = """
        batches = kifu.batches(ENDLESS, "alphago-zero", shuffle=1000)
        for batch in batches:
            print(scan_threads("kifu-shuffle"))
            break
        wait_for(lambda: scan_threads() == 0)
    """
    assert run(script) == "1"


def test_a_shuffle_buffer_of_100_000_positions_takes_under_100_mb(run):
    script = """
        import itertools, numpy
        def peak():
            return int(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
        before = peak()
        features = ["leela-zero", "liberties:8", "ko", "legal", "last:8"]
        for batch in itertools.islice(kifu.batches(ENDLESS, features, jobs=1), 500):
            pass
        print((peak() - before) * 1024)
    """
    assert 36e6 < int(run(script)) < 100e6


def test_boards_that_do_not_fit_are_a_memory_error(run):
    script = """
        import resource, numpy
        pathlib.Path("long.sgf").write_text("(;SZ[52]" + ";B[]" * 4_000_000 + ")")
        [game] = kifu.games("long.sgf", jobs=1)
        resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
        try:
            game.boards()
        except MemoryError as error:
            print(error)
    """
    assert run(script) == "4000001 boards do not fit in memory"


@pytest.mark.parametrize(
    ("huge", "use"),
    [
        ("';B[]' * 3_000_000", "game.tree()"),
        ("';B[]' * 3_000_000", "kifu.parse(sgf)"),
        ("';B[]' * 3_000_000", "game.main_line()"),
        ("';B[]' * 1_000_000", "root.walk()"),
        ("';B[]' * 1_000_000", "root.main_line()"),
        ("'(;)' * 1_000_000", "root.children"),
        ("'AB' + '[aa]' * 1_000_000", "root.properties"),
        ("'AB' + '[aa]' * 1_000_000", "root['AB']"),
        ("''", "kifu.parse_all(sgf * 500_000)"),
        ("';B[]' * 3_000_000", "game.edit()"),
        ("';B[]' * 3_000_000", "kifu.check(sgf)"),
        ("'C[]' * 1_000_000", "game.fingerprint"),
        ("'C[]' * 1_000_000", "game.svg()"),
        ("'C[' + 'x' * 30_000_000 + ']'", "list(game.events())"),
        ("'C[' + 'x' * 30_000_000 + ']'", "game.bytes"),
        ("'C[' + 'x' * 30_000_000 + ']'", "game.field('C')"),
        ("'C[' + 'x' * 30_000_000 + ']'", "pickle.dumps(game)"),
    ],
)
def test_a_result_that_does_not_fit_is_an_exception_and_the_next_game_is_read(run, huge, use):
    script = f"""
        import pickle, resource, numpy
        sgf = ("(;" + {huge} + ")").encode()
        pathlib.Path("huge.sgf").write_bytes(sgf + b"(;PB[next])")
        game, last = kifu.games("huge.sgf", jobs=1)
        root = game.tree() if "root" in {use!r} else None
        wait_for(lambda: scan_threads() == 0)
        used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (10 << 20),) * 2)
        try:
            {use}
        except (MemoryError, kifu.SgfError):
            print(last.tree().properties)
    """
    assert run(script) == "{'PB': ['next']}"


def test_the_dask_extra_is_named_when_it_is_missing(run):
    script = """
        sys.modules["dask"] = None
        try:
            import kifu.dask
        except ImportError as error:
            print(error.__notes__)
    """
    assert "[dask]" in run(script)
