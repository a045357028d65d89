import torch

from ceteris_trainer.reading import Memory, reusable
from ceteris_trainer.recall import Recall

RULES = [0] * 300


def ask(recall, prompt, model="base"):
    spared = reusable(recall.take(model, prompt), prompt)
    recall.keep(model, Memory(prompt, [(torch.zeros(len(prompt), dtype=torch.uint8),) * 2]))
    return spared


def prompt_of(seat, turn):
    return RULES + [seat] * 200 * turn + [99] * 30


def test_every_seat_finds_its_history_in_room_for_one_prompt_each():
    seats = range(1, 41)
    recall = Recall(2 * len(prompt_of(1, 4)) * len(seats))
    for turn in range(1, 5):
        spared = [ask(recall, prompt_of(seat, turn)) for seat in seats]
    assert spared == [300 + 200 * 3] * len(seats)
    assert len(recall.kept) == len(seats)


def test_the_oldest_goes_first_and_no_model_gets_the_cache_of_another():
    recall = Recall(2 * len(prompt_of(1, 1)) * 2)
    for seat in (1, 2, 2, 3):
        ask(recall, prompt_of(seat, 1))
    assert [memory.tokens[300] for _, memory in recall.kept] == [2, 3]
    assert ask(recall, prompt_of(3, 1), "other") == 0
