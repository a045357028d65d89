"""Inspect AI's side of inspect.ts: one sample for each replay, each a chain of structured calls."""

import json
import sys
import time

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, GenerateConfig, ResponseSchema, get_model
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import JSONSchema

CALLS, SAMPLES, TOKENS, CONCURRENCY = map(int, sys.argv[1:])
HALF_PROMPT = ("A player speaks and the table listens. " * TOKENS)[: TOKENS * 2]
ANSWER = JSONSchema(type="object", properties={"words": JSONSchema(type="string")}, required=["words"])
CONFIG = GenerateConfig(response_schema=ResponseSchema(name="words", json_schema=ANSWER))


@solver
def chain() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        for call in range(int(state.sample_id), CALLS, SAMPLES):
            messages = [ChatMessageSystem(content=HALF_PROMPT), ChatMessageUser(content=f"{HALF_PROMPT}{call}")]
            state.output = await get_model().generate(messages, config=CONFIG)
        return state

    return solve


task = inspect_ai.Task(dataset=[Sample(id=str(number), input="-") for number in range(SAMPLES)], solver=chain())
[log] = inspect_ai.eval(task, model="openai-api/standin/any", max_connections=CONCURRENCY, display="none")
if log.status != "success":
    sys.exit(f"The evaluation failed: {log.error}")
print(json.dumps({"version": inspect_ai.__version__, "cpuSeconds": time.process_time()}))
