# RL+L+S from talk-listener.
method: listener
name: talk-speaking
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: RL+L+S
from: talk-listener
seed: 2
play: meetings
impostor: simulated
idle: 0.6
options: { layout: 1x3, tasks: 4, cooldown: 3 }
messageTokens: 24
# In so few steps, the paper's weights would let the two supervised losses drown the rewards.
weights: { speaking: 5, listening: 0.1, worldModel: 0 }
klFrom: start
ppo: { epochs: 1, speechTokens: 1 }
steps: 8
games: 9
learningRate: 0.0002
heldOut: 1
checkpointEvery: 1
