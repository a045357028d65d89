# The untrained model and the three small crews, on deals that none of them has met.
method: evaluation
name: small-evaluation
model: HuggingFaceTB/SmolLM2-135M-Instruct
crews: [base, small-listener, small-no-speaking, small-speaking]
seed: 3
play: meetings
impostor: simulated
idle: 0.6
options: { layout: 1x3, tasks: 4, cooldown: 3 }
messageTokens: 24
heldOut: 56
