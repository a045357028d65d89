# yaml-language-server: $schema=../dist/study.schema.json
# Does the trained refiner win a real listener's trust, and is that by its wording or its content?
# Serve the adapter first: ceteris serve-model refiner-small, with its address in LOCAL_BASE_URL.
name: refiner-split
game: onuw
options: { players: 3, talkRounds: 1 }
games: 30
models:
  player: sim/fair
  listeners: [hf/HuggingFaceTB/SmolLM2-360M-Instruct]
replay: probe
read: logprobs
arms:
  - { name: gated, refiner: { model: local/refiner-small, recent: 1, maxTokens: 72 } }
  - { name: ungated, refiner: { model: local/refiner-small, recent: 1, maxTokens: 72 }, gate: false }
positiveControl: 0.5
