"""Plays a batch of the lab's games, reading each seat's history only once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import torch

from ..lab import Json, Lab
from ..reading import Memory, read, reusable
from .players import Players
from .turns import Script, Survey, Turn

#: A batch is split where a row has so many times the new tokens of its shortest, since padding costs as much as text.
UNEVEN = 1.5


@dataclass
class Life:
    """All that one seat was asked in one game."""

    game: int
    seat: str
    part: str
    turns: list[Turn] = field(default_factory=list)
    surveys: list[Survey] = field(default_factory=list)
    #: Where each survey stands among those of its game.
    places: list[int] = field(default_factory=list)
    beliefs: list[list[float]] = field(default_factory=list)


class Lives(dict[tuple[int, str], Life]):
    """Those of a batch, by game and seat."""

    def of(self, game: int, query: Json) -> Life:
        return self.setdefault((game, query["seat"]), Life(game, query["seat"], query["part"]))

    def surveyed(self, lab: Lab, script: Script) -> list[Life]:
        """For games that are over."""
        for game, queries in enumerate(lab.ask("surveys")):
            for place, query in enumerate(queries):
                self.of(game, query).surveys.append(script.survey(query))
                self.of(game, query).places.append(place)
        return list(self.values())


def watch(lab: Lab, script: Script, first: int, count: int) -> list[Life]:
    """Games that the lab plays by itself, with the turns for the model to imitate."""
    lives = Lives()
    for game, queries in enumerate(lab.ask("demonstrate", first=first, count=count)):
        for query in queries:
            lives.of(game, query).turns.append(script.shown(query))
    return lives.surveyed(lab, script)


class Rollout:
    """Its caches hold only while no weight changes, so it lasts for one batch."""

    def __init__(self, players: Players, settings: Json, generator: torch.Generator) -> None:
        self.players, self.generator = players, generator
        self.batch, self.message_tokens = settings["batch"], settings["messageTokens"]
        self.memories: dict[object, Memory] = {}

    def _recall(self, who: object, turn: Turn, adapter: str | None) -> Memory:
        if not self.players.network.branches:
            return Memory()
        rules = (adapter, turn.query["system"])
        if rules not in self.memories:
            tokens = turn.prompt[: turn.observed.start]
            self.memories[rules] = Memory(tokens, self.players.network.line(tokens)[1])
        return self.memories.get(who, self.memories[rules])

    def _pick(self, turn: Turn, among: list[int] | None, log_chances: torch.Tensor) -> None:
        index = int(torch.multinomial(log_chances.exp().cpu(), 1, generator=self.generator))
        turn.pick(index if among is None else among[index], among, float(log_chances[index]))

    def _is_speaking(self, turn: Turn) -> bool:
        ended = turn.picks and self.players.script.ends_message(turn.picks[-1].token)
        return not ended and len(turn.picks) < self.message_tokens

    def _answer_together(self, asked: Sequence[tuple[object, Turn]], adapter: str | None) -> None:
        players, turns = self.players, [turn for _, turn in asked]
        memories = [self._recall(who, turn, adapter) for who, turn in asked]
        reading = read(players.network, memories, [turn.prompt + turn.answer for turn in turns])
        for row, (who, turn) in enumerate(asked):
            self.memories[who] = reading.memory(row)
            turn.value = float(players.values(adapter, reading.hidden[row]))
        is_speech = turns[0].options is None
        choosing = list(range(len(turns)))
        while choosing:
            spoken = players.log_chances(reading.hidden, None) if is_speech else None
            new: list[list[int]] = [[] for _ in turns]
            for row in choosing:
                turn, written = turns[row], len(turns[row].answer)
                among = None if is_speech else turn.skip_dictated()
                chances = players.log_chances(reading.hidden[row], among) if spoken is None else spoken[row]
                self._pick(turn, among, chances)
                if self._is_speaking(turn) if is_speech else turn.skip_dictated():
                    new[row] = turn.answer[written:]
            if choosing := [row for row in choosing if new[row]]:
                reading.feed(new)

    @torch.no_grad()
    def answer(self, asked: Sequence[tuple[object, Turn]]) -> None:
        """Fills in each turn's answer. Its key says whose cache it continues."""
        groups: dict[tuple[str | None, bool], list[tuple[object, Turn]]] = defaultdict(list)
        for who, turn in asked:
            if turn.options is None or turn.skip_dictated():
                groups[self.players.cast[turn.query["part"]], turn.options is None].append((who, turn))
        for (adapter, is_speech), group in groups.items():
            with self.players.playing(adapter):
                unread = {
                    who: len(turn.prompt) - reusable(self._recall(who, turn, adapter), turn.prompt) + len(turn.answer)
                    for who, turn in group
                }
                # A message takes many passes, which a GPU makes for a whole batch at the price of one row.
                splits = not is_speech and self.players.network.device.type == "cpu"
                batches: list[list[tuple[object, Turn]]] = []
                for who, turn in sorted(group, key=lambda each: unread[each[0]]):
                    uneven = batches and splits and unread[who] > UNEVEN * unread[batches[-1][0][0]]
                    if not batches or uneven or len(batches[-1]) == self.batch:
                        batches.append([])
                    batches[-1].append((who, turn))
                for batch in batches:
                    self._answer_together(batch, adapter)

    def play(self, lab: Lab, **batch: object) -> list[Life]:
        script = self.players.script
        lives = Lives()
        due = lab.ask("reset", selfPlay=self.players.cast["impostor"] == "impostor", **batch)
        while any(due):
            games = [[script.turn(query) for query in queries] for queries in due]
            self.answer([((game, turn.query["seat"]), turn) for game, turns in enumerate(games) for turn in turns])
            for game, turns in enumerate(games):
                for turn in turns:
                    lives.of(game, turn.query).turns.append(turn)
            due = lab.ask(
                "step", answers=[{turn.query["seat"]: script.said(turn) for turn in turns} for turns in games]
            )
            for who in [who for who in lives if not due[who[0]]]:
                self.memories.pop(who, None)
        self.memories.clear()
        return lives.surveyed(lab, script)
