"""Dice expressions: parsed once, then rolled from a seed and a position."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import NamedTuple

from rules import limits
from rules.parsing.text import brief
from rules.refusal import Refusal

_MASK = 2**64 - 1
_DEEPEST = 20
_TOKEN = re.compile(
    r"\s*(?:(?P<count>[0-9]*)d(?P<faces>[0-9]+|%)(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+)|(?P<sign>[-+*x×()]))"
)
_EXAMPLES = "Try 7, 2d6+1, d%, 1d4*10 or 4d6kh3."


def face(seed: int, position: int, faces: int) -> int:
    """The die at this position of the seed's stream (SplitMix64), so no generator is kept."""
    mixed = _mix((_mix(seed & _MASK) + (position + 1) * 0x9E3779B97F4A7C15) & _MASK)
    return mixed % faces + 1


def _mix(bits: int) -> int:
    bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
    return bits ^ bits >> 31


class Pool(NamedTuple):
    """Like dice thrown together, such as `4d6kh3`."""

    dice: int
    faces: int
    keep: int  # how many of them count
    highest: bool  # whether those are the highest or the lowest


class Product(NamedTuple):
    sign: int  # 1 or -1
    factors: tuple["int | Pool | Sum", ...]


class Sum(NamedTuple):
    products: tuple[Product, ...]


class Dice(NamedTuple):
    """A parsed expression. A plain number is one with no dice in it."""

    text: str
    tree: Sum
    low: int
    high: int
    dice: int  # how many are thrown

    def roll(self, die: Callable[[int], int]) -> tuple[int, str]:
        """The total, and the working with each die shown; dropped dice are in parentheses."""
        return _roll(self.tree, die)


def resembles(text: str) -> bool:
    """Whether the text begins as dice do, even if the rest will not parse."""
    return bool(re.match(r"[\s(]*(?:[0-9]+\s*[-+*x×]\s*\(*)*[0-9]*d(?:[0-9]|%)", text.lower()))


def from_range(text: str) -> str:
    """Old modules give `2-8` for 2d4 and `2-7` for 1d6+1. Other text comes back as it is."""
    found = re.fullmatch(r"([0-9]{1,3}) ?- ?([0-9]{1,3})", text)
    if not found or int(found[2]) <= int(found[1]):
        return text
    low, high = int(found[1]), int(found[2])
    count, faces = _dice_spanning(low, high)
    if low == count:
        return f"{count}d{faces}"
    return f"{count}d{faces}{low - count:+}"


def _dice_spanning(low: int, high: int) -> tuple[int, int]:
    """As many common dice as have this spread; failing that, one odd die."""
    for count in range(low, 0, -1):
        for faces in (4, 6, 8, 10, 12, 20):
            if count * (faces - 1) == high - low:
                return count, faces
    return 1, high - low + 1


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    if len(text) > limits.LINE:
        raise Refusal(f"Dice may take {limits.LINE:,} characters at most.")
    parser = _Parser(text.strip().lower())
    tree = parser.sum(0)
    if parser.tokens:
        raise parser.unreadable()
    return Dice(text.strip(), tree, *_bounds(tree), parser.dice)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.dice = 0  # counted so far
        self.tokens: list[re.Match[str]] = []  # those still to read, with the next one last
        at = 0
        while at < len(text):
            token = _TOKEN.match(text, at)
            if not token:
                raise self.unreadable()
            self.tokens.append(token)
            at = token.end()
        self.tokens.reverse()

    def unreadable(self) -> Refusal:
        return Refusal(f"{brief(self.text)} is not a number or dice.", _EXAMPLES)

    def take(self, signs: str) -> str:
        """Read the next token if it is one of these signs. Returns it, or nothing."""
        if self.tokens and (sign := self.tokens[-1]["sign"]) and sign in signs:
            self.tokens.pop()
            return sign
        return ""

    def sum(self, depth: int) -> Sum:
        products = []
        sign = self.take("+-") or "+"
        while sign:
            factors = [self.factor(depth)]
            while self.take("*x×"):
                factors.append(self.factor(depth))
            products.append(Product(-1 if sign == "-" else 1, tuple(factors)))
            sign = self.take("+-")
        return Sum(tuple(products))

    def factor(self, depth: int) -> int | Pool | Sum:
        if depth < _DEEPEST and self.take("("):
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise self.unreadable()
            return inner
        if not self.tokens or self.tokens[-1]["sign"]:
            raise self.unreadable()
        token = self.tokens.pop()
        return int(token["number"]) if token["number"] else self.pool(token)

    def pool(self, token: re.Match[str]) -> Pool:
        count = int(token["count"] or 1)
        faces = 100 if token["faces"] == "%" else int(token["faces"])
        keep = count if token["keep"] is None else int(token["keep"] or 1)
        self.dice += count
        if not count or self.dice > limits.DICE:
            raise Refusal(f"One roll takes 1 to {limits.DICE:,} dice, unlike {brief(self.text)}.")
        if not 1 <= faces <= limits.FACES:
            raise Refusal(f"A die has 1 to {limits.FACES:,} faces, unlike {brief(token[0])}.")
        if not 1 <= keep <= count:
            raise Refusal(f"{brief(token[0])} can keep from 1 to {count} of its dice.")
        return Pool(count, faces, keep, token["end"] != "l")


def _bounds(node: int | Pool | Sum) -> tuple[int, int]:
    """The least and the most that it can come to."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Pool):
        return node.keep, node.keep * node.faces
    low = high = 0
    for sign, factors in node.products:
        ends = [sign]
        for factor in factors:
            ends = [end * bound for bound in _bounds(factor) for end in (min(ends), max(ends))]
        low, high = low + min(ends), high + max(ends)
    if max(-low, high) > limits.POINTS:
        raise Refusal(f"A number or a roll may come to {limits.POINTS:,} at most.")
    return low, high


def _roll(node: int | Pool | Sum, die: Callable[[int], int]) -> tuple[int, str]:
    if isinstance(node, int):
        return node, str(node)
    if isinstance(node, Pool):
        faces = [die(node.faces) for _ in range(node.dice)]
        ranked = sorted(range(node.dice), key=faces.__getitem__, reverse=node.highest)
        kept = set(ranked[: node.keep])
        shown = (str(shows) if i in kept else f"({shows})" for i, shows in enumerate(faces))
        return sum(faces[i] for i in kept), f"[{', '.join(shown)}]"
    total, working = 0, []
    for sign, factors in node.products:
        rolled = [_roll(factor, die) for factor in factors]
        total += sign * prod(value for value, _ in rolled)
        product = " x ".join(
            f"({text})" if isinstance(factor, Sum) else text
            for factor, (_, text) in zip(factors, rolled, strict=True)
        )
        working.append(f"{'-' if sign < 0 else '+'} {product}")
    return total, " ".join(working).removeprefix("+ ")


def doubled(amount: str) -> str:
    """Twice the dice that are added. Numbers, and dice that are taken away, stay as they are."""
    return _doubled(parse(amount).tree, sign=1)


def _doubled(node: int | Pool | Sum, sign: int) -> str:
    """`sign` is that with which the node counts in the whole."""
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Pool):
        if node.keep == node.dice:
            return f"{node.dice * (2 if sign > 0 else 1)}d{node.faces}"
        once = f"{node.dice}d{node.faces}k{'h' if node.highest else 'l'}{node.keep}"
        return f"({once}+{once})" if sign > 0 else once
    written = ""
    for own_sign, factors in node.products:
        each = []
        for factor in factors:
            inner = _doubled(factor, sign * own_sign)
            each.append(f"({inner})" if isinstance(factor, Sum) else inner)
        written += ("+" if own_sign > 0 else "-") + "*".join(each)
    return written.removeprefix("+")
