"""The chance that a sentence is acceptable English, by a classifier trained on CoLA."""

from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH = 32
MOST_TOKENS = 256


def fetch(name: str, folder: Path) -> str:
    """Copies a model from the Hugging Face hub or a folder, so that measuring needs no network and never changes."""
    model, loading = AutoModelForSequenceClassification.from_pretrained(name, output_loading_info=True)
    # Weights that a model lacks are drawn at random, and its scores would be noise.
    if loading["missing_keys"] or model.config.num_labels != 2:
        raise ValueError(f"{name} is not a trained classifier with two labels.")
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    return f'{name}, label "{model.config.id2label[acceptable_label(model.config.id2label)]}"'


def acceptable_label(labels: dict[int, str]) -> int:
    """In CoLA itself, 1 is acceptable."""
    return next((index for index, label in labels.items() if label.lower() == "acceptable"), 1)


def chances(folder: Path, sentences: list[str]) -> list[float]:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder).eval()
    label = acceptable_label(model.config.id2label)
    # A study repeats its sentences, and those of like length need the least padding.
    distinct = sorted(set(sentences), key=lambda sentence: (len(sentence), sentence))
    scored: dict[str, float] = {}
    with torch.inference_mode():
        for start in range(0, len(distinct), BATCH):
            batch = distinct[start : start + BATCH]
            inputs = tokenizer(batch, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
            scored.update(zip(batch, model(**inputs).logits.softmax(-1)[:, label].tolist(), strict=True))
    return [scored[sentence] for sentence in sentences]
