# The game's reward, listening and the speaking reward, with one crewmate frozen on crew-l.
# The paper's settings, with a transformer of its model's size. It needs a GPU.
method: listener
name: crew-rl-l-s
model: Qwen/Qwen2.5-1.5B-Instruct
variant: RL+L+S
from: crew-l
options: { preset: training }
vary: { layout: [1x3, 2x2, 2x3], tasks: [3, 4, 5] }
games: 30
learningRate: 0.0003
