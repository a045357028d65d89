"""Starts the other processes of a run on several GPUs. Accelerate finds them by the usual variables."""

import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

import torch

from ..lab import Json, Lab, Refusal
from ..loading import choose_device


def watch(child: "subprocess.Popen[bytes]", rank: int) -> None:
    """The others would wait for ever for one that has died."""
    if child.wait() != 0:
        print(f"Process {rank + 1} of the training ended with status {child.returncode}.", file=sys.stderr, flush=True)
        os._exit(1)


def start_others(recipe: Json, turns: list[Json], folder: Path, step: int) -> None:
    count = recipe["processes"]
    device = choose_device(recipe["device"]).type
    if device != "cpu" and count > max(1, torch.cuda.device_count()):
        raise Refusal(f"processes: {count} need as many CUDA GPUs, and there are {torch.cuda.device_count()}.")
    if count == 1:
        return
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    os.environ.update(MASTER_ADDR="127.0.0.1", MASTER_PORT=str(port), RANK="0", LOCAL_RANK="0")
    os.environ.update(WORLD_SIZE=str(count), LOCAL_WORLD_SIZE=str(count))
    work = json.dumps({"recipe": recipe, "turns": turns, "folder": str(folder), "step": step})
    for rank in range(1, count):
        env = {**os.environ, "RANK": str(rank), "LOCAL_RANK": str(rank)}
        child = subprocess.Popen([sys.executable, "-P", "-s", "-m", __name__], stdin=subprocess.PIPE, env=env)
        threading.Thread(target=watch, args=(child, rank), daemon=True).start()
        assert child.stdin
        # The pipe stays open, and the child ends when it closes.
        child.stdin.write(f"{work}\n".encode())
        child.stdin.flush()


def assist() -> None:
    from .training import Training

    work = Lab().read()
    if choose_device(work["recipe"]["device"]).type == "cuda":
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    Training(work["recipe"], work["turns"], Path(work["folder"]), None).train_from(work["step"])
    # A normal exit would wait for the thread that reads standard input.
    os._exit(0)


if __name__ == "__main__":
    assist()
