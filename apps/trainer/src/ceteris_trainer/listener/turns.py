"""The lab's questions as tokens, and the places in an answer at which the model has a choice."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property

import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase

from ..lab import Json, Refusal


@dataclass(frozen=True)
class Pick:
    """One token that the model chose. The tokens that the form of an answer dictates are not picks."""

    #: How many tokens of the prompt and the answer stand before it.
    after: int
    token: int
    #: The legal tokens, or None for any that a message may hold.
    among: list[int] | None
    #: Under the policy that chose it.
    log_chance: float


@dataclass
class Turn:
    query: Json
    prompt: list[int]
    #: The tokens of the prompt that tell what the seat has seen.
    observed: range
    #: The tokens of each legal answer. None for a message.
    options: list[list[int]] | None
    answer: list[int]
    picks: list[Pick] = field(default_factory=list)
    value: float = 0.0
    advantage: float = 0.0
    #: What the value should have been.
    target: float = 0.0

    def pick(self, token: int, among: list[int] | None, log_chance: float = 0.0) -> None:
        self.picks.append(Pick(len(self.prompt) + len(self.answer), token, among, log_chance))
        self.answer.append(token)

    def open_options(self) -> list[list[int]]:
        return [option for option in self.options or [] if option[: len(self.answer)] == self.answer]

    def skip_dictated(self) -> list[int]:
        """Writes on while the legal answers agree, and gives the tokens at which they then part: none at the end."""
        while len(options := self.open_options()) > 1:
            following = list(dict.fromkeys(option[len(self.answer)] for option in options))
            if len(following) > 1:
                return following
            self.answer += following
        self.answer = list(options[0])
        return []


@dataclass(frozen=True)
class Survey:
    turn: Turn
    #: The token that names each candidate.
    among: list[int]
    label: int


class Script:
    """Writes prompts exactly as the server does, and answers as its schemas allow them."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase, vocabulary: int) -> None:
        self.tokenizer, self.vocabulary = tokenizer, vocabulary

    def encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))

    def turn(self, query: Json) -> Turn:
        history = query["history"]
        messages = [
            {"role": "system", "content": query["system"]},
            {"role": "user", "content": f"{history}\n{query['question']}"},
        ]
        text = self.tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
        encoded = self.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        # The first line only says which seat this is, which nothing before it could foretell.
        start = text.rindex(history) + history.index("\n")
        end = text.rindex(history) + len(history)
        inside = [at for at, (first, last) in enumerate(encoded["offset_mapping"]) if start <= first and last <= end]
        observed = range(inside[0], inside[-1] + 1)
        if query["options"] is None:
            return Turn(query, encoded["input_ids"], observed, None, self.encode(f'{{"{query["field"]}":"'))
        answers = [json.dumps({query["field"]: option}, separators=(",", ":")) for option in query["options"]]
        return Turn(query, encoded["input_ids"], observed, [self.encode(answer) for answer in answers], [])

    def shown(self, query: Json) -> Turn:
        """A turn with the query's `answer` filled in, as if the model had picked its tokens."""
        turn = self.turn(query)
        if turn.options is None:
            for token in self.encode(f'{query["answer"]}"}}'):
                turn.pick(token, None)
                if self.ends_message(token):
                    break
            return turn
        wanted = turn.options[query["options"].index(query["answer"])]
        while among := turn.skip_dictated():
            turn.pick(wanted[len(turn.answer)], among)
        return turn

    def survey(self, query: Json) -> Survey:
        turn = self.turn(query)
        among = turn.skip_dictated()
        if len(among) != len(query["options"]):
            raise Refusal("model: its tokenizer can't tell the seats apart by one token, as a survey needs.")
        return Survey(turn, among, query["label"])

    def said(self, turn: Turn) -> str:
        if turn.options is not None:
            return str(turn.query["options"][turn.options.index(turn.answer)])
        words = self.tokenizer.decode([pick.token for pick in turn.picks], clean_up_tokenization_spaces=False)
        return str(words.partition('"')[0])

    @cached_property
    def _texts(self) -> list[str]:
        known = min(self.vocabulary, len(self.tokenizer))
        texts = self.tokenizer.batch_decode([[token] for token in range(known)])
        for special in self.tokenizer.added_tokens_decoder.keys() & range(known):
            texts[special] = "\0"
        return [*texts, *["\0"] * (self.vocabulary - known)]

    @cached_property
    def unspeakable(self) -> Tensor:
        """A message is a JSON string with no escapes, and may end with its closing quote."""
        legal = re.compile(r'[^"\\\x00-\x1f\ufffd]*("}?)?')
        return torch.tensor([not legal.fullmatch(text) for text in self._texts])

    def ends_message(self, token: int) -> bool:
        return '"' in self._texts[token]
