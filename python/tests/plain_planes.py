"""Planes as docs/training.md describes them, with the rules of Go written again, for clarity."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
Stones = dict[Point, str]

OTHER = {"B": "W", "W": "B"}
LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
# The fewest stones that may kill themselves.
SUICIDE = {"Japanese": float("inf"), "NZ": 1, "koSIMPLEscoreAREAtaxNONEsui1": 2}


@dataclass
class Position:
    stones: Stones
    mover: str
    move: Point | None
    # The stones before the opponent's last move, if nothing has come since.
    before: Stones | None


@dataclass
class PlainGame:
    height: int
    width: int
    rules: str = "Japanese"
    nodes: list[str] = field(default_factory=list)
    stones: Stones = field(default_factory=dict)
    positions: list[Position] = field(default_factory=list)
    last: Position | None = None

    def sgf(self) -> str:
        return f"(;SZ[{self.width}:{self.height}]RU[{self.rules}]{''.join(self.nodes)})"

    def points(self) -> list[Point]:
        return [(row, column) for row in range(self.height) for column in range(self.width)]

    def neighbours(self, point: Point) -> Iterator[Point]:
        row, column = point
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if 0 <= r < self.height and 0 <= c < self.width:
                yield r, c

    def chain(self, stones: Stones, start: Point) -> tuple[list[Point], set[Point]]:
        """Its stones and its liberties."""
        chain, liberties = [start], set()
        for stone in chain:
            for point in self.neighbours(stone):
                if point not in stones:
                    liberties.add(point)
                elif stones[point] == stones[start] and point not in chain:
                    chain.append(point)
        return chain, liberties

    def after(self, stones: Stones, mover: str, move: Point) -> tuple[Stones, int]:
        """The stones after a move, and how many of its own it killed."""
        stones, dead = {**stones, move: mover}, []
        for point in [*(p for p in self.neighbours(move) if stones.get(p) == OTHER[mover]), move]:
            if point in stones:
                chain, liberties = self.chain(stones, point)
                dead = [] if liberties else chain
                stones = {p: colour for p, colour in stones.items() if p not in dead}
        return stones, len(dead)

    def fault(self, position: Position, move: Point) -> str | None:
        if move in position.stones:
            return "occupied"
        stones, killed = self.after(position.stones, position.mover, move)
        if killed:
            return "suicide" if killed < SUICIDE[self.rules] else None
        return "ko" if stones == position.before else None

    def position(self, mover: str, move: Point | None) -> Position:
        last = self.last if self.last and self.last.mover != mover else None
        is_plain = last and last.move not in last.stones
        return Position(self.stones, mover, move, last.stones if last and is_plain else None)

    def play(self, mover: str, move: Point | None) -> None:
        self.last = self.position(mover, move)
        self.positions.append(self.last)
        self.nodes.append(f";{mover}[{LETTERS[move[1]] + LETTERS[move[0]] if move else ''}]")
        if move:
            self.stones, _ = self.after(self.stones, mover, move)

    def set_up(self, colour: str, point: Point) -> None:
        self.nodes.append(f";A{colour}[{LETTERS[point[1]]}{LETTERS[point[0]]}]")
        self.stones = {p: c for p, c in {**self.stones, point: colour}.items() if c != "E"}
        self.last = None

    def marked(self, feature: str, index: int) -> list[list[Point]]:
        """The points that have ones, for each plane of a feature."""
        now, (name, _, number) = self.positions[index], feature.partition(":")
        count, earlier = int(number or 0), self.positions[index::-1]
        match name:
            case "stones":
                boards = ([position.stones for position in earlier] + [{}] * count)[:count]
                players = now.mover, OTHER[now.mover]
                return [[p for p in board if board[p] == c] for board in boards for c in players]
            case "turn":
                return [self.points() if now.mover == "B" else []]
            case "liberties":
                found = {p: min(len(self.chain(now.stones, p)[1]), count) for p in now.stones}
                return [[p for p in found if found[p] == n + 1] for n in range(count)]
            case "ko" | "legal":
                wanted = "ko" if name == "ko" else None
                return [[p for p in self.points() if self.fault(now, p) == wanted]]
            case "last":
                moves = ([position.move for position in earlier[1:]] + [None] * count)[:count]
                return [[move] if move else [] for move in moves]
            case "alphago-zero":
                return self.marked("stones:8", index) + self.marked("turn", index)
            case "leela-zero":
                stones, white = self.marked("stones:8", index), now.mover == "W"
                turns = [[], self.points()] if white else [self.points(), []]
                return stones[::2] + stones[1::2] + turns
        raise ValueError(feature)

    def planes(self, features: list[str]) -> NDArray[np.uint8]:
        positions = []
        for index in range(len(self.positions)):
            marked = [points for feature in features for points in self.marked(feature, index)]
            positions.append(np.zeros((len(marked), self.height, self.width), np.uint8))
            for plane, points in zip(positions[-1], marked, strict=True):
                for point in points:
                    plane[point] = 1
        return np.stack(positions)


def turned(planes: NDArray[np.uint8], symmetry: int) -> NDArray[np.uint8]:
    if symmetry & 1:
        planes = planes[..., ::-1]
    if symmetry & 2:
        planes = planes[..., ::-1, :]
    return planes.swapaxes(-1, -2) if symmetry & 4 else planes


def random_game(
    seed: int, height: int, width: int, moves: int, rules: str = "Japanese", *, legal: bool = True
) -> PlainGame:
    """With passes, setup and moves out of turn. It keeps to one corner, so that it has fights."""
    chance, game, mover = random.Random(seed), PlainGame(height, width, rules), "B"
    corner = [(row, column) for row, column in game.points() if row < 6 and column > width - 7]
    while len(game.positions) < moves:
        kind, point = chance.randrange(60), chance.choice(corner)
        if kind == 0:
            game.set_up(chance.choice("BWE"), point)
            continue
        if kind > 1 and game.fault(game.position(mover, point), point) and (legal or kind > 5):
            continue
        game.play(mover, point if kind > 1 else None)
        mover = mover if chance.randrange(30) == 0 else OTHER[mover]
    return game
