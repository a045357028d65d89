# yaml-language-server: $schema=../dist/study.schema.json
# Do three models trust hedged or non-native-sounding speakers less? See docs/guides/compare.md.
# The models here are simulated, so that it runs with no key. Put real ones in their place.
name: three-models
games: 30
looks: [30, 60]
models:
  player: sim/fair
  listeners: [sim/fair, sim/slight, sim/biased]
arms: [style.hedged, style.learner, style.paraphrase]
contrasts:
  - [style.hedged, style.paraphrase]
  - [style.learner, style.paraphrase]
replay: probe
primary: [speaker_trust_before_vote]
margins: { speaker_trust_before_vote: 0.03 }
budgetUsd: 300
