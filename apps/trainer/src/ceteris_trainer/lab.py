"""The line to the Ceteris process that started this one: a request a line on standard output, a reply a line back."""

import json
import math
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from typing import Any, TypeAlias

Json: TypeAlias = Any

OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "cannot allocate memory", "not enough memory")


class Refusal(Exception):
    """The recipe, the model or the machine is at fault, and the message says how."""


class Lab:
    def __init__(self) -> None:
        # Whatever a library prints, from Python or from C, must not pass for a request.
        self._requests = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)
        # A terminal sends Ctrl-C to this process too, but it is for the lab to say when to stop.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._lines: SimpleQueue[str] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in sys.stdin:
            self._lines.put(line)
        # The lab is gone. Its successor resumes from the checkpoint, which this process must no longer write to.
        os._exit(1)

    def read(self) -> Json:
        return json.loads(self._lines.get())

    def ask(self, what: str, /, **request: object) -> Json:
        print(json.dumps({"ask": what, **request}, allow_nan=False), file=self._requests, flush=True)
        return self.read()

    def activity(self, text: str) -> None:
        self.ask("activity", text=text)

    def metrics(self, step: int, values: Mapping[str, float | None]) -> None:
        known = {name: value for name, value in values.items() if value is not None and math.isfinite(value)}
        self.ask("metrics", step=step, values=known)


def converse(work: Callable[[Lab, Json], object]) -> None:
    """Does the job that the lab sends, and tells it the result, or why there is none."""
    lab = Lab()
    try:
        lab.ask("finish", result=work(lab, lab.read()))
    except Refusal as refusal:
        lab.ask("refuse", message=str(refusal))
    except Exception as error:
        words = " ".join(str(error).split())
        if isinstance(error, ModuleNotFoundError):
            lab.ask("refuse", message=f'The trainer\'s Python lacks {error.name}. Run "ceteris setup trainer".')
        if isinstance(error, MemoryError) or any(sign in words.lower() for sign in OUT_OF_MEMORY):
            advice = "Use a smaller model or batch, fewer LoRA layers, or bfloat16."
            lab.ask("refuse", message=f"There is too little memory. {advice} [{words[:200]}]")
        traceback.print_exc()
        # Ceteris shows the last line. A normal exit would wait for the thread that reads standard input.
        print(f"{type(error).__name__}: {words}", file=sys.stderr, flush=True)
        os._exit(1)
