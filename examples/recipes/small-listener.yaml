# L, at a size that two cores can train. It goes on imitating, so that the crew keeps its speech while it learns to listen.
method: listener
name: small-listener
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: L
from: small-talker
seed: 4
play: meetings
impostor: simulated
options: { layout: 1x3, tasks: 4, cooldown: 3, surveyEachMessage: false }
messageTokens: 24
weights: { listening: 2 }
imitation: { steps: 45, games: 3, idle: 0.6, learningRate: 0.0005 }
steps: 0
heldOut: 1
