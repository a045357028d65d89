# The untrained model, small-listener, its control and the crew after self-play, on deals that none of them has met.
method: evaluation
name: small-evaluation
model: HuggingFaceTB/SmolLM2-135M-Instruct
crews: [base, small-listener, small-shuffled, small-self-play]
seed: 2
play: simulated
meetings: 1
options: { layout: 1x3, tasks: 3, cooldown: 3, surveyEachMessage: false }
heldOut: 80
threads: 1
