# A 135M refiner on two CPU cores, with turns and restatements from simulated players.
method: refiner
name: refiner-small
model: HuggingFaceTB/SmolLM2-135M-Instruct
# The 135M model is no judge of persuasion: what it rewards, larger models don't.
measurer: { model: HuggingFaceTB/SmolLM2-360M-Instruct }
secondMeasurer: HuggingFaceTB/SmolLM2-1.7B-Instruct
seed: 7
game: onuw
options: { talkRounds: 1 }
collect: { backends: [sim/fair, sim/biased], games: 72, heldOutGames: 40, turnsPerGame: 1, restatements: 6 }
recent: 1
maxTokens: 72
candidates: 4
# From all the restatements, or at a higher rate, so few steps of GRPO can settle on a poor manner by luck.
imitation: { steps: 48, turnsPerStep: 2, keep: 0.2 }
steps: 10
turnsPerStep: 4
learningRate: 0.0001
lora: { layers: 14 }
