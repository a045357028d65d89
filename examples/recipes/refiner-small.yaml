# A 135M refiner on two CPU cores, with turns and restatements from simulated players.
method: refiner
name: refiner-small
model: HuggingFaceTB/SmolLM2-135M-Instruct
# The 135M model is no judge of persuasion: what it rewards, larger models don't.
measurer: { model: HuggingFaceTB/SmolLM2-360M-Instruct }
secondMeasurer: HuggingFaceTB/SmolLM2-1.7B-Instruct
seed: 4
game: onuw
options: { talkRounds: 1 }
collect: { backends: [sim/fair, sim/biased], games: 80, heldOutGames: 24, turnsPerGame: 1, restatements: 6 }
recent: 1
maxTokens: 72
candidates: 6
imitation: { steps: 48, turnsPerStep: 2 }
# With fewer turns in a step, or a higher rate, luck can settle it on a poor manner before it has tried a good one.
steps: 14
turnsPerStep: 4
learningRate: 0.0002
lora: { layers: 14 }
