# The whole loop from small-listener, with one round of self-play, on the smallest game.
method: listener
name: small-self-play
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: RL+L+S
from: small-listener
impostor: simulated
options: { players: 4, layout: 2x1, tasks: 2, cooldown: 3, maxTicks: 9 }
steps: 6
games: 3
selfPlay: { rounds: 1, steps: 3 }
ppo: { epochs: 1 }
lora: { layers: 14 }
heldOut: 24
checkpointEvery: 1
threads: 1
