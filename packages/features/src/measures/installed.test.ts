import { describe, expect, it } from "vitest";
import { openMeasurer } from "./measurer";
import { folderOf, installedIn } from "./part";

const env = { CETERIS_HOME: process.env.PARTS_HOME };
const measure = async (texts) => (await openMeasurer(env)).measure(texts);

describe.skipIf(!env.CETERIS_HOME)("the real parts (skipped unless PARTS_HOME is a home where they are set up)", () => {
  it("parse with spaCy, whatever the spacing", async () => {
    const [flat, wrapped, nested] = await measure([
      "The old man voted. The man left.",
      "The old  man\r\nvoted. The man left.",
      "I think that she left because the others had voted.",
    ]);
    // Four words are next to their heads, and the first is two away. Of five content words, "man" comes again.
    expect(flat).toMatchObject({
      clauses: 0,
      dependencyDistance: 6 / 5,
      treeDepth: 2,
      nounPhraseLength: 2.5,
      repetition: expect.closeTo(1 / 5, 12),
    });
    expect(wrapped).toEqual(flat);
    expect(nested).toMatchObject({ words: 10, clauses: 20, treeDepth: 4 });
  });

  it.skipIf(!installedIn(folderOf(env, "languagetool")))(
    "find errors with LanguageTool, but none in a seat",
    async () => {
      const [right, wrong] = await measure([
        "P3 lied in s12. s12 was an excuse for that behaviour.",
        "It was a excuse, and he go home every day.",
      ]);
      expect([right.grammarErrors, wrong.grammarErrors]).toEqual([0, 20]);
    },
  );
});
