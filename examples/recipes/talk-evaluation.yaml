# The untrained model and the three crews that talk, on deals that none of them has met.
method: evaluation
name: talk-evaluation
model: HuggingFaceTB/SmolLM2-135M-Instruct
crews: [base, talk-listener, talk-no-speaking, talk-speaking]
seed: 3
play: meetings
impostor: simulated
idle: 0.75
options: { layout: 1x3, tasks: 4, cooldown: 3 }
messageTokens: 24
heldOut: 64
