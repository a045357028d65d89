"""TRL's GRPO, with a group's prompt read once in place of once for each candidate."""

import torch
from transformers import PreTrainedModel
from trl import GRPOTrainer

from ..branches import continuation_logits, logprobs_of
from ..lab import Json
from ..network import Network
from .sampling import prompt_tokens, sample


def roll_out(prompts: list[Json], trainer: GRPOTrainer) -> Json:
    """Each process is given one whole group at a time."""
    model, tokenizer, config = trainer.accelerator.unwrap_model(trainer.model), trainer.processing_class, trainer.args
    prompt = prompt_tokens(tokenizer, prompts[0])
    # While it trains, a model that checkpoints its gradients keeps no cache.
    model.eval()
    drawn = sample(
        trainer.network,
        prompt,
        len(prompts),
        temperature=config.temperature,
        max_tokens=config.max_completion_length,
        stop=tokenizer.eos_token_id,
    )
    model.train()
    return {"prompt_ids": [prompt] * len(prompts), "completion_ids": drawn, "logprobs": None}


class GroupTrainer(GRPOTrainer):  # type: ignore[misc]
    def __init__(self, network: Network, **settings: object) -> None:
        self.network = network
        super().__init__(**settings)

    def _get_per_token_logps_and_entropies(
        self,
        model: PreTrainedModel,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor,
        logits_to_keep: int,
        **_: object,
    ) -> tuple[torch.Tensor, torch.Tensor, None]:
        prompts, completions = input_ids[:, :-logits_to_keep], input_ids[:, -logits_to_keep:]
        if (prompts != prompts[0]).any():
            raise ValueError("A batch must be one turn's candidates.")
        masks = attention_mask[:, -logits_to_keep:].bool()
        branches = [row[mask].tolist() for row, mask in zip(completions, masks, strict=True)]
        with self.accelerator.autocast():
            logits = continuation_logits(self.network, model, prompts[0].tolist(), branches)
        logits = [each / self.temperature for each in logits]
        logprobs = torch.cat(list(map(logprobs_of, logits, branches)))
        entropies = torch.cat([torch.special.entr(each.detach().softmax(-1)).sum(-1) for each in logits])
        padded = logprobs.new_zeros(masks.shape)
        return padded.masked_scatter(masks, logprobs), padded.masked_scatter(masks, entropies), None
