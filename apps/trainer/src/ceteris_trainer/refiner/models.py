"""Loads a refiner's or a measurer's model."""

from transformers import PreTrainedTokenizerBase

from ..lab import Json
from ..loading import load_model
from ..network import Network
from ..packing import pack_weights
from ..trials import network_of


def load_network(name: str, recipe: Json, *, frozen: bool = False) -> tuple[Network, PreTrainedTokenizerBase]:
    """A `frozen` one runs faster, and can take no adapter."""
    model, tokenizer = load_model(name, recipe)
    if frozen:
        pack_weights(model)
    return network_of(model), tokenizer
