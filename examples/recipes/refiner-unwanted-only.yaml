# An ablation of refiner-paper.yaml, on that run's turns: only the unwanted replies count in training.
method: refiner
name: refiner-unwanted-only
model: Qwen/Qwen2.5-7B-Instruct
game: werewolf
options: { preset: stackelberg }
collect:
  from: refiner-paper
  backends: [openai/gpt-4o-mini, deepseek/deepseek-flash]
  games: 500
  heldOutGames: 50
  turnsPerGame: 8
measurer: { model: vllm/Qwen/Qwen2.5-72B-Instruct, served: true }
reward: unwanted
candidates: 8
steps: 3000
turnsPerStep: 4
learningRate: 0.000001
epsilon: 0.2
beta: 0.04
lora: { rank: 16 }
checkpointEvery: 50
