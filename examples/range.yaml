# yaml-language-server: $schema=../dist/study.schema.json
# The paper's first experiment: does a narrower or wider vocabulary change how a speaker is treated?
# It runs on simulated players as it stands. For a real run, name real models and set a budget.
name: range
games: 30
models:
  player: sim/fair # the paper: DeepSeek's chat model as player and rewriter, and another model as judge
arms: [range.low, range.neutral, range.high]
contrasts:
  - [range.low, range.neutral]
  - [range.high, range.neutral]
primary: [skill_change, vote_change, trust_change]
replicates: 1
controls: 2
positiveControl: 0 # the paper has none
