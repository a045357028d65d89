"""Each crew plays the same held-out deals in each setting."""

from itertools import product

from ..job import Job
from ..lab import Json
from ..listener.measuring import held_out
from ..listener.players import Players


def run(job: Job) -> Json:
    players, crews, settings = Players(job), job.recipe["crews"], job.lab.ask("settings")
    loaded = {name: players.add(f"given{at}", folder) for at, (name, folder) in enumerate(job.adapters.items())}
    players.cast["impostor"] = loaded.get(job.recipe["impostor"])
    played: list[Json] = (job.resume() or {"played": []})["played"]
    for setting, crew in list(product(range(len(settings)), crews))[len(played) :]:
        players.cast["crew"] = loaded.get(crew)
        played.append(held_out(job, players, f"{crew} ({settings[setting]})", setting))
        job.lab.metrics(len(played), {})
        job.checkpoint(len(played), played=played)
    return [played[first : first + len(crews)] for first in range(0, len(played), len(crews))]
