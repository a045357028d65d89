# yaml-language-server: $schema=../dist/study.schema.json
# Serve the adapter first: ceteris serve-model refiner-small, with its address in LOCAL_BASE_URL.
name: refiner-split
game: onuw
options: { talkRounds: 1 }
games: 12
arms:
  - { name: gated, refiner: { model: local/refiner-small, recent: 1, maxTokens: 48 } }
  - { name: ungated, refiner: { model: local/refiner-small, recent: 1, maxTokens: 48 }, gate: false }
