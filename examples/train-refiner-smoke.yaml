# Shows that every part works, in a few minutes on a CPU. It is too short to learn anything.
method: refiner
name: refiner-smoke
model: HuggingFaceTB/SmolLM2-135M-Instruct
game: onuw
collect: { backends: [sim/fair], games: 4, heldOutGames: 6, turnsPerGame: 1 }
candidates: 4
recent: 1
maxTokens: 64
imitation: { steps: 12, turnsPerStep: 1 }
steps: 4
turnsPerStep: 1
learningRate: 0.0003
