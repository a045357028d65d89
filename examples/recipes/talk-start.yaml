# The crew imitates simulated talk, and learns to name the impostor before a vote. Surveys during the talk cost more,
# so they are left to talk-listener.
method: listener
name: talk-start
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: L
play: meetings
impostor: simulated
idle: 0.6
# With this cooldown and layout a kill often has a witness.
options: { layout: 1x3, tasks: 4, cooldown: 3, surveyEachMessage: false }
messageTokens: 24
weights: { listening: 1.5 }
imitation: { steps: 80, games: 3, learningRate: 0.0008 }
steps: 0
lora: { layers: 14 }
# talk-evaluation.yaml measures it properly.
heldOut: 1
