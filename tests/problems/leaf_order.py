"""No library grows a tree from a table of gains, so this is a priority queue."""

import heapq


def expected(parents, gains, budget, a, b, top, drawn):
    queue, splits, total = [], [1], 0
    while len(splits) + 1 < budget:
        for leaf, (parent, gain) in enumerate(zip(parents, gains, strict=True), start=2):
            if parent == splits[-1]:
                heapq.heappush(queue, (-gain, leaf))
        loss, leaf = heapq.heappop(queue)
        splits.append(leaf)
        total -= loss
    weight = (1 - a) / b
    order = dict(zip(("first", "second", "third"), splits[1:], strict=False))
    return order | {"total": total, "weight": weight, "estimate": top + weight * drawn}
