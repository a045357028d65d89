"""One process's part in the training. Only the first of several has a line to the lab."""

from pathlib import Path

from accelerate.utils import broadcast_object_list, gather_object
from datasets import Dataset
from transformers import PrinterCallback, TrainerCallback, TrainerState, set_seed
from trl import GRPOConfig

from ..branches import check_fits
from ..job import Job
from ..lab import Json
from ..loading import load_adapter, lora_config
from ..network import Network
from .grpo import GroupTrainer, roll_out
from .models import load_network
from .sampling import prompt_tokens, spoken
from .scoring import Scorer, scored

#: The adapter as imitation left it, and its folder within the run's.
IMITATED = "imitated"


def imitation_steps(recipe: Json) -> int:
    """They come first in the run's count of steps, and TRL doesn't know of them."""
    return int(recipe.get("imitation", {}).get("steps", 0))


def config_of(recipe: Json, folder: Path, network: Network) -> GRPOConfig:
    device = network.device
    config = GRPOConfig(
        output_dir=str(folder),
        seed=recipe["seed"],
        max_steps=recipe["steps"],
        learning_rate=recipe["learningRate"],
        loss_type="grpo",
        epsilon=recipe["epsilon"],
        beta=recipe["beta"],
        temperature=recipe["temperature"],
        max_completion_length=recipe["maxTokens"],
        # One batch is one whole group, so that its prompt can be shared.
        num_generations=recipe["candidates"],
        per_device_train_batch_size=recipe["candidates"],
        steps_per_generation=1,
        gradient_accumulation_steps=recipe["turnsPerStep"] // recipe["processes"],
        use_cpu=device.type == "cpu",
        # The weights are loaded in the precision that they are to be used in.
        bf16=False,
        gradient_checkpointing=device.type == "cuda" and network.model.supports_gradient_checkpointing,
        ddp_find_unused_parameters=False,
        save_steps=recipe["checkpointEvery"],
        # The newest may be unfinished when the process is killed.
        save_total_limit=2,
        logging_steps=1,
        disable_tqdm=True,
        report_to="none",
    )
    # Or a lone process would cut its groups up among all the GPUs that it can see.
    config._n_gpu = min(config.n_gpu, 1)
    return config


class Training(TrainerCallback):  # type: ignore[misc]
    def __init__(self, recipe: Json, turns: list[Json], folder: Path, job: Job | None) -> None:
        self.recipe, self.turns, self.folder, self.job = recipe, turns, folder, job
        self.groups: list[Json] = []
        network, self.tokenizer = load_network(recipe["model"], recipe)
        self.scorer = Scorer(recipe, turns, job)
        check_fits(
            network, max(len(prompt_tokens(self.tokenizer, turn["prompt"])) for turn in turns) + recipe["maxTokens"]
        )
        rows = [{"prompt": turn["prompt"], "turn": number} for number, turn in enumerate(turns) if not turn["heldOut"]]
        set_seed(recipe["seed"])
        # TRL takes the KL from a copy of an adapter that it is given, and otherwise from the base model.
        start = (
            {"model": load_adapter(network.model, "default", str(folder / IMITATED))}
            if recipe.get("imitation")
            else {"model": network.model, "peft_config": lora_config(network.model, recipe["lora"])}
        )
        self.trainer = GroupTrainer(
            network,
            **start,
            processing_class=self.tokenizer,
            args=config_of(recipe, folder, network),
            train_dataset=Dataset.from_list(rows),
            rollout_func=roll_out,
            reward_funcs=self.reward,
            callbacks=[self],
        )
        self.trainer.remove_callback(PrinterCallback)

    def reward(self, completion_ids: list[list[int]], turn: list[int], **_: object) -> list[float]:
        texts = [spoken(self.tokenizer, tokens) for tokens in completion_ids]
        score = self.scorer.score
        gathered = gather_object([(turn[0], texts, score(turn[0], texts) if self.scorer.local else None)])
        asked = [found or (score(number, own) if self.job else None) for number, own, found in gathered]
        scores: Json = broadcast_object_list(asked)
        for (number, own, _found), (base, *rest) in zip(gathered, scores, strict=True):
            self.groups.append({"turn": number, "baseReward": base, "candidates": scored(own, rest)})
        earned = scores[self.trainer.accelerator.process_index][1:]
        # Or a refiner that is worse than the base would learn to write nothing, or never to stop.
        return [reward if text else min(earned) for text, reward in zip(texts, earned, strict=True)]

    def on_log(self, _config: object, state: TrainerState, _control: object, logs: Json, **_: object) -> None:
        groups, self.groups = self.groups, []
        if self.job and groups:
            figures = self.job.lab.ask("groups", groups=groups)
            self.job.lab.metrics(imitation_steps(self.recipe) + state.global_step, {**figures, "kl": logs.get("kl")})

    def on_save(self, _config: object, state: TrainerState, _control: object, **_: object) -> None:
        self.trainer.accelerator.wait_for_everyone()
        if self.job:
            self.job.checkpoint(imitation_steps(self.recipe) + state.global_step, held_out=[])

    def train_from(self, step: int) -> None:
        self.trainer.train(resume_from_checkpoint=f"{self.trainer.args.output_dir}/checkpoint-{step}" if step else None)
