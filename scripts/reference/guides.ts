/** Where the manual explains each field of a study, from docs/reference. */
const EXPLAINED: [title: string, address: string, fields: string][] = [
  ["Study files", "files.md#study-files", "$schema version name"],
  ["Connect a model", "../guides/models.md", "models entries temperature maxTokens concurrency"],
  ["Choose the wordings", "../guides/wordings.md", "arms contrasts"],
  ["Names and cures", "../guides/compare.md#names-and-cures", "factors"],
  ["Study your own texts", "../guides/own-texts.md", "scene"],
  ["Study a game", "../guides/game.md", "game options games seed style baseline recorded"],
  ["Plan and preregister", "../guides/plan.md", "primary margins looks"],
  ["Plugins", "../guides/programs.md#plugins", "outcomes"],
  ["Replays", "../method/design.md#replays", "replay trait flip replicates controls"],
  ["Readings", "../method/design.md#readings", "read"],
  ["Inference", "../method/design.md#inference", "weighting"],
  ["Controls", "../method/verdicts.md#controls", "positiveControl paraphrase"],
  ["The gate", "../method/gate.md", "gate"],
  ["The budget", "budget.md", "budgetUsd prices"],
];

/** A sentence that leads from a field to its explanation, if it has one. */
export function guideTo(field: string): string {
  const [title, address] = EXPLAINED.find(([, , fields]) => fields.split(" ").includes(field)) ?? [];
  return title ? `See [${title}](${address}).` : "";
}
