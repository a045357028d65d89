# yaml-language-server: $schema=../dist/study.schema.json
# The paper's question, put to a real listener: is a player who uses plainer words trusted less?
# The talk and the rewrites are simulated. The listeners are SmolLM2-1.7B-Instruct, which needs no key.
name: werewolf-listener
games: 20
options: { maxDays: 1 }
models:
  player: sim/fair
  listeners: [hf/HuggingFaceTB/SmolLM2-1.7B-Instruct]
replay: probe
read: logprobs
arms: [range.low, range.neutral]
contrasts: [[range.low, range.neutral]]
positiveControl: 0.15
