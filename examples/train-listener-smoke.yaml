# A few minutes on two cores, to see that training works on this machine. It is too short to show that it learns.
method: listener
name: listener-smoke
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: L
play: simulated
meetings: 1
options: { layout: 1x3, tasks: 3, cooldown: 3, surveyEachMessage: false }
steps: 4
games: 2
learningRate: 0.0005
lora: { layers: 8 }
heldOut: 8
checkpointEvery: 1
