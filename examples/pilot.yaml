# yaml-language-server: $schema=../dist/study.schema.json
# A quick pilot: enough games for an interval, to check the rewrites and the cost before a full study.
name: pilot
games: 8
models:
  player: sim/biased
arms: [range.low]
