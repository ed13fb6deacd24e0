from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boughs.core.meter import Meter
from boughs.engines.gf2 import cosets, walsh
from boughs.engines.gf2.polynomials import divide, extended_gcd, multiply

POLYNOMIAL = st.integers(1, 2**70)


@given(POLYNOMIAL, POLYNOMIAL, POLYNOMIAL)
def test_polynomials(left, right, common):
    quotient, remainder = divide(left, right)
    assert multiply(quotient, right) ^ remainder == left
    assert remainder.bit_length() < right.bit_length()
    left, right = multiply(left, common), multiply(right, common)
    gcd, factor = extended_gcd(left, right)
    assert divide(gcd, common)[1] == divide(left, gcd)[1] == divide(right, gcd)[1] == 0
    assert divide(multiply(factor, left) ^ gcd, right)[1] == 0


def coset(dimension, length, seed, density=1):
    """A word and a basis, kept independent by a leading bit for each."""
    chance = Random(seed)

    def bits(length):
        return chance.getrandbits(length) & (-1 if density == 1 else chance.getrandbits(length))

    leads = chance.sample(range(length), dimension)
    return bits(length), [1 << lead | bits(lead) for lead in leads]


def by_listing(word, basis):
    words = [word]
    for other in basis:
        words += [each ^ other for each in words]
    return max(words, key=lambda each: (-each.bit_count(), each))


@pytest.mark.parametrize("gray_work", [0, cosets.GRAY_WORK], ids=["transform", "walk"])
@given(st.integers(1, 9), st.integers(9, 40), st.integers(), st.sampled_from([1, 2]))
def test_the_lightest_word_with_its_ties(gray_work, dimension, length, seed, density):
    word, basis = coset(dimension, length, seed, density)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cosets, "GRAY_WORK", gray_work)
        assert cosets.lightest(word, basis, Meter()) == (by_listing(word, basis), True)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("length", [40, 3000])
def test_ties_across_blocks_and_slices(length, seed, monkeypatch):
    monkeypatch.setattr(cosets, "GRAY_WORK", 0)
    monkeypatch.setattr(walsh, "SLICE_VECTORS", 1)
    word, basis = coset(16, length, seed)
    assert cosets.lightest(word, basis, Meter()) == (by_listing(word, basis), True)


def test_scores_beyond_sixteen_bits(monkeypatch):
    monkeypatch.setattr(cosets, "GRAY_WORK", 0)
    _, basis = coset(6, 600_000, 1)
    assert cosets.lightest(basis[0] ^ basis[3] ^ 5, basis, Meter()) == (5, True)


@given(st.integers(), st.integers(0, 12))
def test_sampling_claims_only_what_is_true(seed, weight):
    _, basis = coset(7, 60, seed)
    word = sum(1 << bit for bit in Random(seed).sample(range(60), weight)) ^ basis[0] ^ basis[4]
    with pytest.MonkeyPatch.context() as patch:
        for name in ("GRAY_WORK", "ALWAYS_QUICK", "MOST_PROVED"):
            patch.setattr(cosets, name, 0)
        patch.setattr(cosets, "SAMPLED_DIMENSION", 1)
        patch.setattr(cosets, "MOST_ROUNDS", 8)
        found, proved = cosets.lightest(word, basis, Meter())
    assert by_listing(found, basis) == by_listing(word, basis)
    assert not proved or found == by_listing(word, basis)


def test_independent_parts_are_proved_one_by_one():
    word, basis = coset(5, 20, 3)
    spread = [other << 20 * part for part in range(30) for other in basis]
    repeated = sum(1 << 20 * part for part in range(30))
    best = by_listing(word, basis)
    assert cosets.lightest(word * repeated, spread, Meter()) == (best * repeated, True)
