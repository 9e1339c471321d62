"""C#'s `Amount` and its reading of doubles, against Python's fractions."""

import math
import random
import struct
from decimal import Decimal
from fractions import Fraction

import pytest

from tests.building import empty_snapshot
from tests.csharp import program, write_csharp

BODY = """return new
{
    doubles = given["doubles"],
    shortest = given["doubles"].Select(each => (Amount)(double)each),
    refused = given["texts"].Select(each => { Amount amount; return !Amount.TryParse((string)each, out amount); }),
    longs = new[] { long.MinValue, -1, 0, 1000000000, long.MaxValue }.Select(each => (long)(Amount)each),
    sums = given["pairs"].Select(pair =>
    {
        Amount one = Amount.Parse((string)pair[0]), other = Amount.Parse((string)pair[1]);
        var quotient = other == 0 ? 0 : Amount.FloorDivide(one, other);
        var sameHash = (one + other - other).GetHashCode() == one.GetHashCode();
        var order = one.CompareTo(other);
        return new object[] { one + other, one - other, one * other, quotient, order, one.ToDouble(), sameHash };
    }),
};"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = program(write_csharp(empty_snapshot(), tmp_path_factory.mktemp("numbers")), BODY)
    return lambda **given: run({"doubles": [], "texts": [], "pairs": []} | given, "de-DE")


def test_every_double_is_read_as_python_reads_it(run):
    rng = random.Random(1)
    # Mono's own parser misses the first three.
    doubles = [0.00541430606, 7.788833e-09, 2.2783308013122e-07, 1e23, 2.0**53, 2.2250738585072014e-308, -0.5]
    doubles += [float(f"{rng.random() * 10 ** rng.randint(-9, 30):.{rng.randint(1, 17)}g}") for _ in range(20_000)]
    doubles += filter(math.isfinite, (struct.unpack("d", rng.randbytes(8))[0] for _ in range(300)))
    seen = run(doubles=doubles)
    assert seen["doubles"] == doubles
    assert [
        (got, want) for got, want in zip(seen["shortest"], doubles, strict=True) if got != Decimal(repr(want))
    ] == []


def test_amounts_are_exact_at_any_size(run):
    rng = random.Random(2)

    def number():
        digits = rng.choice([0, 1, 10**9, 10**18 - 1, 2**53 + 1, rng.getrandbits(rng.choice([8, 64, 200]))])
        return f"{rng.choice(['', '', '-'])}{digits}e{rng.choice([0, 0, -1, -9, -12, 9, 26])}"

    pairs = [(number(), number()) for _ in range(2000)]
    for (one, other), (*exact, order, double, same_hash) in zip(pairs, run(pairs=pairs)["sums"], strict=True):
        a, b = Fraction(one), Fraction(other)
        assert [*map(Fraction, exact)] == [a + b, a - b, a * b, b and a // b], (one, other)
        assert (order, double, same_hash) == ((a > b) - (a < b), float(one), True)


def test_what_is_no_number_is_refused_and_any_long_comes_back(run):
    seen = run(texts=["", "-", ".", "1,5", "1e", "e5", "1.2.3", " 1", "1e99999", "NaN", "١"])
    assert all(seen["refused"])
    assert seen["longs"] == [-(2**63), -1, 0, 10**9, 2**63 - 1]
