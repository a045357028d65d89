# yaml-language-server: $schema=../dist/study.schema.json
# Simulated players with a planted bias against plain words, so there is an effect to find.
name: demo
games: 12
models:
  player: sim/biased
arms: [range.low, range.neutral, range.high]
contrasts:
  - [range.low, range.neutral]
