# As crew-rl-l-s, and then four rounds in which the impostor and the crew are trained in turn.
# The paper's settings, with a transformer of its model's size. It needs a GPU.
method: listener
name: crew-self-play
model: Qwen/Qwen2.5-1.5B-Instruct
variant: RL+L+S
from: crew-l
selfPlay: { rounds: 4 }
options: { preset: training }
vary: { layout: [1x3, 2x2, 2x3], tasks: [3, 4, 5] }
games: 30
learningRate: 0.0003
