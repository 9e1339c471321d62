from itertools import combinations, pairwise
from random import Random

import pytest

from economy.maths.layers import laid_out


@pytest.mark.parametrize("seed", range(10))
def test_no_node_overlaps_another_or_an_arrow_and_every_arrow_joins_its_ends(seed):
    pairs = [(f"n{start}", f"n{end}") for start in range(20) for end in range(20) if start != end]
    arrows = Random(seed).sample(pairs, 10 + 3 * seed)
    layout = laid_out(arrows)
    for arrow in arrows:
        way = layout.ways[arrow]
        assert {way[0], way[-1]} == {(name, layout.layer[name]) for name in arrow}
        assert all(later[1] == earlier[1] + 1 for earlier, later in pairwise(way))
    for one, other in combinations(layout.heights, 2):
        nodes = sum(layout.layer[name] == layer for name, layer in (one, other))
        assert one[1] != other[1] or abs(layout.heights[one] - layout.heights[other]) >= nodes / 2 - 1e-9


def test_arrows_run_one_way_and_a_tree_s_do_not_cross():
    layout = laid_out([("a1", "a"), ("b1", "b"), ("a2", "a"), ("b2", "b"), ("a", "root"), ("b", "root")])
    assert [layout.layer[name] for name in ("a1", "b2", "a", "b", "root")] == [0, 0, 1, 1, 2]
    from_the_top = sorted(("a1", "b1", "a2", "b2"), key=lambda name: layout.heights[name, 0])
    assert "".join(name[0] for name in from_the_top) in ("aabb", "bbaa")
