# yaml-language-server: $schema=../dist/study.schema.json
# An arm and an outcome from examples/plugin.mjs, which says how to run this.
name: plugin
games: 8
arms: [tag_question]
primary: [speaker_trust_before_vote, mentions]
