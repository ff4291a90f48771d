from collections import Counter
from statistics import mean, stdev

import pytest

from kart.match import chance


def test_chance_is_the_same_on_every_python():
    assert chance.uniform(7, "grid", 0) == 0.26252522381273724
    assert chance.shuffled("abcde", 7, "grid", 0) == tuple("bdace")


def test_seed_stream_and_counter_each_change_the_draw():
    draws = [(1, "a", 0), (2, "a", 0), (1, "b", 0), (1, "a", 1)]
    assert len({chance.uniform(*draw) for draw in draws}) == 4


def test_every_order_of_a_shuffle_is_about_as_likely():
    counts = Counter(chance.shuffled("abc", 1, "deck", counter) for counter in range(3000))
    assert len(counts) == 6
    assert all(430 < count < 570 for count in counts.values())


def test_normal_draws_have_the_standard_spread():
    draws = [chance.normal(1, "hand", counter) for counter in range(3000)]
    assert (mean(draws), stdev(draws)) == pytest.approx((0, 1), abs=0.06)
