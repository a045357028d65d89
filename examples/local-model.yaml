# One whole game at a small table, on a small model of your own. See docs/local-model.md.
name: local-model
games: 1
options: { werewolves: 1, villagers: 1, maxUtterances: 2 }
models:
  player: local/smollm2
arms: [range.low]
controls: 1
maxTokens: 400
concurrency: 1
prices:
  local/smollm2: { input: 0, output: 0 }
