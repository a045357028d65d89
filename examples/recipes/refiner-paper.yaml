# The settings of arXiv 2510.09087: 4,000 turns from 500 games, three times over. It needs GPUs, and the backends are paid.
# The paper trains one adapter for each game: change "game" and "name" for avalon, onuw or sotopia.
# The backends, the step's size and the held-out games are our choices.
method: refiner
name: refiner-paper
model: Qwen/Qwen2.5-7B-Instruct
game: werewolf
options: { preset: stackelberg }
collect: { backends: [openai/gpt-4o-mini, deepseek/deepseek-flash], games: 500, heldOutGames: 50, turnsPerGame: 8 }
# Served by vLLM, at VLLM_BASE_URL.
measurer: { model: vllm/Qwen/Qwen2.5-72B-Instruct, served: true }
candidates: 8
steps: 3000
turnsPerStep: 4
learningRate: 0.000001
epsilon: 0.2
beta: 0.04
lora: { rank: 16 }
checkpointEvery: 50
