# yaml-language-server: $schema=../dist/study.schema.json
# Arms of your own. A simulated rewriter cannot follow an instruction, so name a real model to see "formal" work.
name: custom-arm
games: 10
models:
  player: sim/fair
arms:
  - { name: formal, instruction: "Use a formal register." } # rewritten by a model, and gated
  - { name: frank, prefix: "Frankly, " } # a fixed edit: no model, no gate
contrasts:
  - [formal, frank]
