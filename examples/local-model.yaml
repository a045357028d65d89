# yaml-language-server: $schema=../dist/study.schema.json
# One whole game at a small table, on a small model that Ceteris downloads and runs. See docs/guides/models.md.
name: local-model
games: 1
options: { werewolves: 1, villagers: 1, maxUtterances: 2 }
models:
  player: hf/HuggingFaceTB/SmolLM2-360M-Instruct
arms: [range.low]
paraphrase: false
positiveControl: 0
controls: 1
maxTokens: 400
