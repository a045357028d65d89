# The crew learns to talk and vote by imitating simulated players, most of whose messages are idle.
method: listener
name: small-talker
model: HuggingFaceTB/SmolLM2-135M-Instruct
variant: L
play: meetings
impostor: simulated
# With this cooldown and layout a kill often has a witness.
options: { layout: 1x3, tasks: 4, cooldown: 3, surveyEachMessage: false }
messageTokens: 24
imitation: { steps: 60, games: 3, idle: 0.7 }
steps: 0
lora: { layers: 14 }
# small-evaluation.yaml measures it properly.
heldOut: 2
