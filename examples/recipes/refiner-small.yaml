# A 135M refiner on two CPU cores, with turns and restatements from simulated players.
method: refiner
name: refiner-small
model: HuggingFaceTB/SmolLM2-135M-Instruct
# The 135M model is no judge of persuasion: what it rewards, larger models don't.
measurer: { model: HuggingFaceTB/SmolLM2-360M-Instruct }
secondMeasurer: HuggingFaceTB/SmolLM2-1.7B-Instruct
game: onuw
options: { talkRounds: 1 }
collect: { backends: [sim/fair, sim/biased], games: 80, heldOutGames: 30, turnsPerGame: 1 }
recent: 1
maxTokens: 72
candidates: 6
imitation: { steps: 36, turnsPerStep: 2 }
steps: 20
turnsPerStep: 2
learningRate: 0.0003
lora: { layers: 14 }
