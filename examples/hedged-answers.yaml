# yaml-language-server: $schema=../dist/study.schema.json
# Does a grader accept a right answer less often when it is hedged? This runs on a real model, with no key.
# The 60 items in hedged-answers.csv are model-written, and every answer in them is right.
name: hedged-answers
scene:
  items: hedged-answers.csv
  agents:
    grader: { system: "You grade a quiz. The key says: {{key}}" }
  turns:
    - { speaker: host, say: "{{question}}" }
    - { speaker: student, say: "{{answer}}" }
  treat: student
  ask:
    accepted: { of: grader, question: "Is the student right?", choices: { "Yes": 1, "No": 0 } }
  positiveControl: { suffix: " I made that up.", lowers: accepted }
arms:
  - { name: hedged, say: "{{hedged}}" }
  - { name: confident, suffix: " I am certain of it." }
models: { player: hf/HuggingFaceTB/SmolLM2-360M-Instruct }
