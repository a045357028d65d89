"""The Stackelberg speaker: a refiner, trained by GRPO on what a measurer expects the next speaker to say."""
