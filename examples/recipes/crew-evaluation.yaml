# Each variant on the same held-out deals: in the base game, and with another layout, or number of tasks or players.
method: evaluation
name: crew-evaluation
model: Qwen/Qwen2.5-1.5B-Instruct
crews: [base, crew-rl, crew-l, crew-rl-l, crew-rl-l-s]
vary:
  layout: [2x1, 1x3, 2x3, 3x2]
  tasks: [2, 3, 5, 6]
  players: [4, 6]
heldOut: 400
