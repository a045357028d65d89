import { expect, it } from "vitest";
import { BLANKS } from "../draft";
import { guessed } from "./guess";

const rows = (make) => Array.from({ length: 12 }, (_, index) => make(index, "abcdef"[index % 6]));
const guess = (items, draft = BLANKS.texts) =>
  guessed(draft, draft.scene, { items, conversations: [] }, "my pairs.csv");

it("takes two columns as the original and another wording, and names the study after the file", () => {
  const { name, arms, scene } = guess(
    rows((n) => ({ "as said": `I own ${n} hats`, "in doubt?": `I may own ${n} hats` })),
  );
  expect(name).toBe("my-pairs");
  expect(scene).toMatchObject({ turns: [{ say: "{{as said}}" }], cluster: undefined });
  expect(arms).toEqual([{ name: "in-doubt", say: "{{in doubt?}}" }]);
});

it("tells the context, the cluster and unrelated text from the wordings", () => {
  const { arms, scene } = guess(
    rows((n, topic) => ({
      id: String(n),
      topic,
      question: `How many hats has ${n}?`,
      unsure: `Perhaps she has ${n} hats`,
      answer: `She has ${n} hats`,
      remark: `Written on a train, in car ${n}`,
    })),
  );
  expect(scene).toMatchObject({ cluster: "topic", turns: [{ say: "{{question}}" }, { say: "{{answer}}" }] });
  expect(arms).toEqual([{ name: "unsure", say: "{{unsure}}" }]);
});

it("keeps the user's choices when a file with the same columns is dropped again", () => {
  const items = rows((n) => ({ a: `one of ${n}`, b: `two of ${n}` }));
  const draft = { name: "mine", arms: ["range.low"], scene: { ...BLANKS.texts.scene } };
  draft.scene.turns = [{ speaker: "speaker", say: "{{b}}" }];
  expect({ ...draft, ...guess(items, draft) }).toEqual({ ...draft, scene: { ...draft.scene, items } });
});
