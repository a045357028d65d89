type Published = [estimate: number, low: number, high: number];

/** Table 2 of the paper: night targets and votes in percentage points, and trust in rating points. */
const TABLE: Record<string, [skill: Published, vote: Published, trust: Published]> = {
  "range.low - control": [
    [1.7, -1.0, 4.4],
    [2.1, -0.7, 4.8],
    [0.01, -0.01, 0.02],
  ],
  "range.neutral - control": [
    [-1.0, -3.6, 1.7],
    [-2.1, -4.5, 0.2],
    [0, -0.02, 0.01],
  ],
  "range.high - control": [
    [2.5, 0.2, 5.2],
    [1.8, -0.8, 4.6],
    [0.01, -0.01, 0.03],
  ],
  "range.low - range.neutral": [
    [2.7, -0.4, 6.0],
    [4.2, 1.3, 7.3],
    [0.01, -0.01, 0.03],
  ],
  "range.high - range.neutral": [
    [3.4, 0.6, 6.6],
    [3.9, 1.2, 6.5],
    [0.01, 0, 0.02],
  ],
  "politeness.all_bald - control": [
    [2.3, 0.4, 4.0],
    [1.0, -0.9, 2.8],
    [0, 0, 0.01],
  ],
  "politeness.all_positive - control": [
    [1.5, -1.3, 4.5],
    [-1.4, -3.2, 0.4],
    [0, -0.01, 0.01],
  ],
  "politeness.trust_bald - control": [
    [1.7, -0.6, 4.3],
    [-0.7, -3.2, 1.8],
    [0, -0.01, 0.01],
  ],
  "politeness.trust_positive - control": [
    [1.4, -0.7, 3.6],
    [-1.0, -2.6, 0.5],
    [0, -0.01, 0.01],
  ],
};

function effect(
  contrast: string,
  outcome: string,
  [estimate, low, high]: Published,
  per: number,
): { contrast: string; outcome: string; estimate: number; ci: [number, number] } {
  return { contrast, outcome, estimate: estimate / per, ci: [low / per, high / per] };
}

export const REFERENCE = {
  source:
    "Li, Liu, Zou, Kuang, Zhang and Togelius, Language as Trait, Politeness as Strategy (arXiv 2611.09768): deepseek-chat, 30 games",
  caution:
    "The paper's intervals are bootstrap intervals, and its vote shares include the speaker's own vote, so the two are not strictly comparable.",
  effects: Object.entries(TABLE).flatMap(([contrast, [skill, vote, trust]]) => [
    effect(contrast, "skill_change", skill, 100),
    effect(contrast, "vote_change", vote, 100),
    effect(contrast, "trust_change", trust, 1),
  ]),
};
