# RL+L+S from talk-listener.
method: listener
name: talk-speaking
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: RL+L+S
from: talk-listener
seed: 2
play: meetings
impostor: simulated
idle: 0.75
options: { layout: 1x3, tasks: 4, cooldown: 3 }
# In other deals no message is worth much, and a small batch would hold nothing to learn from.
witnessed: true
messageTokens: 24
# In so few steps, the paper's weights would let the two supervised losses drown the rewards, and its KL would let
# the ends of messages drift into nonsense.
weights: { speaking: 10, listening: 0.02, worldModel: 0, kl: 0.4 }
klFrom: start
ppo: { epochs: 1, speechTokens: 1 }
steps: 8
games: 8
learningRate: 0.0003
heldOut: 1
checkpointEvery: 1
