# The run that docs/refiner.md reports: a 135M model on one CPU core, with turns from simulated players.
method: refiner
name: refiner-small
model: HuggingFaceTB/SmolLM2-135M-Instruct
game: onuw
options: { talkRounds: 1 }
collect: { backends: [sim/fair, sim/biased], games: 120, heldOutGames: 30, turnsPerGame: 1 }
recent: 1
maxTokens: 48
steps: 120
turnsPerStep: 1
learningRate: 0.0003
threads: 1
