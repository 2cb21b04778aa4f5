"""`kifu.batches`, and what makes it a PyTorch dataset. Nothing here imports torch."""

import abc
import sys
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, TypeAlias, Unpack

from numpy.typing import NDArray

from kifu import _kifu
from kifu._arguments import field_names, flag, whole_number
from kifu._inputs import Paths, inputs_of
from kifu._report import LeftOutWarning, Report
from kifu._scan import Options, OptionsWithoutSeed, new_report, new_scan

Batch: TypeAlias = dict[str, NDArray[Any]]

if TYPE_CHECKING:
    from torch.utils.data import IterableDataset

    Dataset: TypeAlias = IterableDataset[Batch]
else:
    Dataset = object

# Which one, from 0, and how many there are.
Share: TypeAlias = tuple[int, int]

_SHUFFLE = 100_000


class Batches(Dataset):
    """Shuffled batches of positions. `kifu.batches` makes them.

    Each `for` loop is one epoch, which reads the paths afresh. To PyTorch this is an
    `IterableDataset`, for a `DataLoader` with `batch_size=None`.
    """

    __module__ = "kifu"

    def __init__(
        self, paths: Paths, settings: dict[str, Any], part: Share | None, options: Options
    ) -> None:
        self._paths = inputs_of(paths, options.get("storage_options"))
        self._settings = settings
        self._part = part
        self._options = options
        self._epoch = 0
        self._rank_when_pickled: Share | None = None
        self._begun: Generator[Batch, None, None] | None = None
        # A wrong argument raises now, and not in a worker.
        self._new_epoch()

    def set_epoch(self, epoch: int) -> None:
        """Makes the loops that follow shuffle and turn the positions in another way."""
        self._epoch = whole_number("epoch", epoch, least=0)
        self.close()

    def __iter__(self) -> Generator[Batch, None, None]:
        if _worker() is None:
            begun, self._begun = self._begun, None
            return begun or self._new_epoch()
        batches = self._new_epoch()
        # A persistent worker has a copy that `set_epoch` does not reach.
        self._epoch += 1
        return batches

    def __next__(self) -> Batch:
        """Takes one batch. The next loop goes on after it."""
        self._begun = self._begun or self._new_epoch()
        return next(self._begun)

    def close(self) -> None:
        """Ends the epoch that `next` began, and stops its threads."""
        self._begun = None

    def _new_epoch(self) -> Generator[Batch, None, None]:
        options = self._options.copy()
        rank, ranks = self._part or _rank() or self._rank_when_pickled or (0, 1)
        worker, workers = _worker() or (0, 1)
        if ranks > 1 and self._part is None and options.get("shard") is not None:
            raise ValueError(
                "shard: the ranks divide the positions by themselves; leave it out, or give "
                "part=(1, 1) if each rank has a shard of its own"
            )
        if ranks * workers > 1 and "-" in self._paths:
            raise ValueError("paths: standard input, '-', cannot be read by several processes")
        if workers > 1 and options.get("jobs") is None:
            options["jobs"] = 1
        if worker > 0:
            options["on_repair"] = "ignore"
        scan, part = new_scan(self._paths, options), rank * workers + worker
        epoch = _kifu.Epoch(scan, self._settings, self._epoch, part, ranks * workers)
        return _batches(epoch, new_report(options), counts_left_out=worker == 0)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        # `isinstance` reads this, so it works whether torch was imported before or after.
        dataset = getattr(sys.modules.get("torch.utils.data"), "IterableDataset", None)
        if isinstance(dataset, abc.ABCMeta):
            dataset.register(Batches)
        # A DataLoader would take this for a list, and fail later for want of a `len`.
        elif dataset and sys._getframe(1).f_globals.get("__name__", "").startswith("torch."):
            raise RuntimeError(
                "this PyTorch is too old to take kifu.batches for an IterableDataset; upgrade it, "
                "or loop over the batches without a DataLoader"
            )
        return type(self)

    def __getstate__(self) -> dict[str, Any]:
        # A worker that is spawned has no process group to ask.
        rank = _rank() or self._rank_when_pickled
        return {**vars(self), "_begun": None, "_rank_when_pickled": rank}

    def __repr__(self) -> str:
        return f"<kifu.Batches of {self._paths!r}: {self._settings['features']!r}>"


def _batches(
    epoch: _kifu.Epoch, report: Report, *, counts_left_out: bool
) -> Generator[Batch, None, None]:
    # Closed here, because a traceback that holds this frame would keep the threads alive.
    with closing(epoch):
        for item in epoch:
            if isinstance(item, dict):
                yield item
            elif not isinstance(item, str):
                report(item)
            elif counts_left_out:
                report.warn(LeftOutWarning(item))


def _rank() -> Share | None:
    distributed = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized():
        return distributed.get_rank(), distributed.get_world_size()
    return None


def _worker() -> Share | None:
    data = sys.modules.get("torch.utils.data")
    worker = data and data.get_worker_info()
    return (worker.id, worker.num_workers) if worker else None


def _share(part: object) -> Share:
    if not isinstance(part, tuple | list) or len(part) != 2:
        raise TypeError(f"part: expected a pair such as (3, 8), not {part!r}")
    number, count = (whole_number("part", each, least=1, most=1_000_000) for each in part)
    if number > count:
        raise ValueError(f"part: there is no part {number} of {count}")
    return number - 1, count


def batches(
    paths: Paths,
    features: str | Sequence[str],
    batch_size: int = 256,
    shuffle: int = _SHUFFLE,
    augment: bool = True,
    seed: int = 0,
    fields: str | Iterable[str] | None = (),
    *,
    sample_seed: int | None = None,
    part: tuple[int, int] | None = None,
    **options: Unpack[OptionsWithoutSeed],
) -> Batches:
    """Every position of the games' main lines, once each, in shuffled batches.

    A batch is a dict of arrays. `planes` is as from `Game.planes`. `move` is row * width + column,
    or width * height for a pass. `outcome` is 1 if the mover won, -1 if the opponent did, or 0.

    The board has the size that is commonest in the first 100 games, so give `size` to choose one.
    Games of another size or with an illegal move are left out, and counted in one `LeftOutWarning`.

    Args:
        paths: As for `games`.
        features: The planes, such as `"alphago-zero"` or `["stones:2", "liberties:4", "legal"]`.
        batch_size: The positions in each batch but the last.
        shuffle: How many positions wait to be drawn at random. With 0 they stay in order.
        augment: Whether each position is turned or mirrored at random, together with its move.
        seed: Decides the order and the symmetries. See also `Batches.set_epoch`.
        fields: What to add of each position, by the names of `table` with `per_move=True`, such
            as `"komi"`, `"winrate"` or `"BL"`. The number of its move is `"move_number"`.
        sample_seed: The `seed` of `games`, which chooses the `sample` or the `holdout`. It is apart
            so that another order does not mix the games for training with those held out.
        part: `(k, n)` gives the kth of n equal parts, from 1. The default is this process's rank
            in `torch.distributed`, or else everything.
        **options: As for `games`.

    Raises:
        FileNotFoundError: A path does not exist.
        TypeError, ValueError: An argument is unknown or has a wrong value.
    """
    if sample_seed is not None:
        sample_seed = whole_number("sample_seed", sample_seed, least=0)
        if options.get("sample") is None and options.get("holdout") is None:
            raise ValueError("sample_seed: it chooses a sample, so give sample or holdout too")
    if isinstance(shuffle, bool):
        shuffle = _SHUFFLE if shuffle else 0
    settings = {
        "features": features,
        "fields": field_names(fields) or [],
        "batch_size": whole_number("batch_size", batch_size, least=1, most=1_000_000),
        "shuffle": whole_number("shuffle", shuffle, least=0, most=1_000_000_000),
        "augment": flag("augment", augment),
        "seed": whole_number("seed", seed, least=0),
    }
    share = None if part is None else _share(part)
    return Batches(paths, settings, share, {**options, "seed": sample_seed})
