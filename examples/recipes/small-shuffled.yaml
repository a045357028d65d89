# The control for small-listener.yaml: the same games, with a player drawn at random as each label.
method: listener
name: small-shuffled
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: L
shuffleLabels: true
play: simulated
meetings: 1
# With this cooldown and layout a kill often has a witness.
options: { layout: 1x3, tasks: 3, cooldown: 3, surveyEachMessage: false }
steps: 30
games: 3
learningRate: 0.0005
lora: { layers: 14 }
# small-evaluation.yaml measures it properly.
heldOut: 6
threads: 1
