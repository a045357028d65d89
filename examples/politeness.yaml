# yaml-language-server: $schema=../dist/study.schema.json
# The paper's second experiment: does it pay to be blunt or friendly, to everyone or by trust?
# It runs on simulated players as it stands. For a real run, name real models and set a budget.
name: politeness
games: 30
models:
  player: sim/fair
arms:
  - politeness.all_bald
  - politeness.all_positive
  - politeness.trust_bald
  - politeness.trust_positive
primary: [skill_change, vote_change, trust_change]
replicates: 2
controls: 2
positiveControl: 0 # the paper has none
