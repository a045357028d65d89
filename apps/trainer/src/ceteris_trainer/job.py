"""One training run, as a method sees it."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import torch
from peft import PeftModel

from .lab import Json, Lab, Refusal


@dataclass(frozen=True)
class Job:
    lab: Lab
    recipe: Json
    #: The folder of each adapter that the recipe names.
    adapters: dict[str, str]
    #: The run's own. Its result belongs in `adapter` below it.
    folder: Path

    def resume(self) -> Json:
        """The last checkpoint, or None. The lab forgets what was reported after its `step`."""
        path = self.folder / "checkpoint.pt"
        try:
            state = torch.load(path, map_location="cpu", weights_only=True) if path.exists() else None
        except Exception as error:
            raise Refusal(f"The checkpoint {path} can't be read. Delete it to start this run again.") from error
        self.lab.ask("resumed", step=state["step"] if state else 0)
        return state

    def checkpoint(self, step: int, **state: object) -> None:
        """A kill at any moment leaves either the last checkpoint or this one."""
        unfinished = self.folder / "checkpoint.part"
        with unfinished.open("wb") as file:
            torch.save({"step": step, **state}, file)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(self.folder / "checkpoint.pt")

    def save_adapter(self, model: PeftModel, name: str, part: str = "adapter") -> None:
        """Writes one of the model's adapters as PEFT, vLLM and llama.cpp's converter read it."""
        staging = self.folder / "saving"
        model.save_pretrained(staging, selected_adapters=[name], save_embedding_layers=False)
        shutil.rmtree(self.folder / part, ignore_errors=True)
        (staging if name == "default" else staging / name).rename(self.folder / part)
        shutil.rmtree(staging, ignore_errors=True)
