# L. The crew learns what to believe after every message, since the speaking reward is only as good as those beliefs.
method: listener
name: talk-listener
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: L
from: talk-start
seed: 4
play: meetings
impostor: simulated
idle: 0.75
options: { layout: 1x3, tasks: 4, cooldown: 3 }
messageTokens: 24
weights: { listening: 1.5 }
imitation: { steps: 30, games: 3, learningRate: 0.0005 }
steps: 0
# talk-evaluation.yaml measures it properly.
heldOut: 1
