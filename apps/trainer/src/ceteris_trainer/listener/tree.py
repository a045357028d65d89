"""All of a seat's prompts in one pass. They share its history, so they form a tree of tokens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from ..network import Network, Past
from ..reading import shared_length


@dataclass(frozen=True)
class Tree:
    #: The tokens before its root, which others share.
    start: int
    tokens: list[int]
    positions: list[int]
    #: For each line that it was grown from, the nodes of the line's tokens from `start` on.
    paths: list[list[int]]

    def node(self, line: int, after: int) -> int:
        """The node whose hidden state foretells what follows the first `after` tokens of a line."""
        return self.paths[line][after - 1 - self.start]

    def read(self, network: Network, past: Past) -> Tensor:
        """The hidden state of each node, which is what it would be in a pass over its own line alone."""
        sees = torch.zeros(len(self.tokens), self.start + len(self.tokens), dtype=torch.bool)
        sees[:, : self.start] = True
        known = 0
        for path in self.paths:
            # Nodes are numbered as they are made, so a node's ancestors are those of its path up to its own number.
            nodes = torch.tensor(path)
            new = nodes[nodes >= known]
            sees[new[:, None], self.start + nodes] = nodes <= new[:, None]
            known += len(new)
        positions = torch.tensor([[*range(self.start), *self.positions]])
        return network.forward(torch.tensor([self.tokens]), positions, sees[None], past)[0][0]

    def read_alone(self, network: Network) -> Tensor:
        """The same from a pass over each line, for a tree from the first token. Only one pass is held at a time."""
        parts: list[Tensor] = []
        known = 0
        for path in self.paths:
            if new := sum(node >= known for node in path):
                hidden = checkpoint(network.alone, [self.tokens[node] for node in path], use_reentrant=False)
                parts.append(hidden[-new:].clone())
                known += new
        return torch.cat(parts)


def grow(lines: Sequence[Sequence[int]], start: int) -> Tree:
    tree = Tree(start, [], [], [])
    children: dict[tuple[int, int], int] = {}
    for line in lines:
        tree.paths.append([])
        node = -1
        for position in range(start, len(line)):
            node = children.setdefault((node, line[position]), len(tree.tokens))
            if node == len(tree.tokens):
                tree.tokens.append(line[position])
                tree.positions.append(position)
            tree.paths[-1].append(node)
    return tree


@dataclass(frozen=True)
class Lines:
    """What is to be read for one seat."""

    rules: str
    lines: list[list[int]]
    #: No hidden state is wanted from among so many first tokens.
    unwanted: int


def read_all(network: Network, seats: Sequence[Lines]) -> Iterator[tuple[int, Tree, Tensor]]:
    """
    Gives each seat's number, tree and hidden states, reading the rules once for all who share them. The caller may
    run `backward` on each seat's loss in turn; what that leaves for the rules is sent through them once, at the end.
    """
    if not network.branches:
        for number, seat in enumerate(seats):
            tree = grow(seat.lines, 0)
            yield number, tree, tree.read_alone(network)
        return
    groups: dict[str, list[int]] = defaultdict(list)
    for number, seat in enumerate(seats):
        groups[seat.rules].append(number)
    for group in groups.values():
        first = seats[group[0]].lines[0]
        start = min(min(seats[number].unwanted, shared_length(first, seats[number].lines[0])) for number in group)
        cache = [half for layer in network.line(first[:start])[1] for half in layer]
        held = [half.detach().requires_grad_(half.requires_grad) for half in cache]
        for number in group:
            tree = grow(seats[number].lines, start)
            yield number, tree, tree.read(network, list(zip(held[::2], held[1::2], strict=True)))
        reached = [(half, leaf.grad) for half, leaf in zip(cache, held, strict=True) if leaf.grad is not None]
        if reached:
            torch.autograd.backward(*zip(*reached, strict=True))
