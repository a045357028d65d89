# A 135M model on one CPU core, with turns from simulated players.
method: refiner
name: refiner-small
model: HuggingFaceTB/SmolLM2-135M-Instruct
game: onuw
options: { talkRounds: 1 }
collect: { backends: [sim/fair, sim/biased], games: 96, heldOutGames: 40, turnsPerGame: 1 }
recent: 1
maxTokens: 48
steps: 96
turnsPerStep: 1
learningRate: 0.0005
lora: { layers: 10 }
threads: 1
