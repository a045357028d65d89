"""The caches of earlier prompts, which the server keeps for later ones."""

from collections.abc import Sequence

from .reading import Memory, reusable

#: A seat's next prompt differs from its last only by a question, which is shorter than this many tokens.
QUESTION = 128


def size_of(memory: Memory) -> int:
    return sum(half.nbytes for layer in memory.past for half in layer)


class Recall:
    """A study asks all its games' seats in turn, so a cache that kept each seat's every prompt would soon hold none."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        #: With the model that read each, the oldest first.
        self.kept: list[tuple[str, Memory]] = []

    def take(self, model: str, prompt: Sequence[int]) -> Memory:
        """The memory that spares the most reading. It is dropped if `prompt`, once kept, will all but cover it."""
        shared = [reusable(memory, prompt) if name == model else 0 for name, memory in self.kept]
        if not any(shared):
            return Memory()
        best = shared.index(max(shared))
        _, memory = self.kept[best]
        if len(memory.tokens) - shared[best] <= QUESTION:
            del self.kept[best]
        return memory

    def keep(self, model: str, memory: Memory) -> None:
        if memory.tokens:
            self.kept.append((model, memory))
        excess = sum(size_of(each) for _, each in self.kept) - self.most_bytes
        while excess > 0:
            excess -= size_of(self.kept.pop(0)[1])
