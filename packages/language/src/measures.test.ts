import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  countsOf,
  meanWordFrequency,
  onlyPads,
  roughSentenceCount,
  sentenceCount,
  sentences,
  tokensChanged,
  words,
} from "./index";

describe("words", () => {
  it("are lower case, and split at either kind of apostrophe", () => {
    expect(words("I don't think it’s Naïve.")).toEqual(["i", "don", "t", "think", "it", "s", "naïve"]);
  });

  it("leave out seats, statement ids and numerals", () => {
    expect(words("P3 lied in s12 on day 2, P10!")).toEqual(["lied", "in", "on", "day"]);
  });

  it("keep their combining marks", () => {
    expect(words("वह भेड़िया है")).toHaveLength(3);
  });
});

describe("mean word frequency", () => {
  it("is the mean of log10(count + 1), whatever the letter case of the list", () => {
    expect(meanWordFrequency("You, i, P3")).toBeCloseTo((Math.log10(2134714) + Math.log10(2038530)) / 2, 12);
  });

  it("counts an unlisted word as never seen", () => {
    expect(meanWordFrequency("you zzxqk")).toBeCloseTo(Math.log10(2134714) / 2, 12);
  });

  it("is missing with no words", () => {
    expect(meanWordFrequency("P3 s12 ...")).toBeNull();
  });
});

describe("sentence count", () => {
  it.each([
    ["", 0],
    ["...", 0],
    ["No full stop", 1],
    ["The sheriff has 1.5 votes, e.g. today.", 1],
    ["I suspect P3. P4 agrees! Why?", 3],
    ["I doubt P3. s12 was a lie.", 2],
    ["A line that is\r\nWrapped by hand.\r\n\r\nA heading\n \nAnd more", 3],
    ["彼は人狼です。投票します。", 2],
  ])("of %j is %i", (text, count) => {
    expect(sentenceCount(text)).toBe(count);
  });
});

it("splits a long paragraph as it would its pieces", () => {
  const pieces = ["We saw 1.5 votes, e.g. today.", "s12 was a lie!", `It was ${"very ".repeat(2000)}long.`];
  const all = [...Array(300).fill(pieces.slice(0, 2)).flat(), ...pieces, ...pieces];
  expect(sentences(all.join(" "))).toEqual(all);
});

describe("tokens changed", () => {
  it.each([
    ["I trust P3 today", "i trust P3, today!", 0],
    ["I trust P3 today", "I trust P4 today", 1 / 4],
    ["See s1", "See s2", 1 / 2],
    ["I trust P3", "Frankly, I do trust P3", 2 / 5],
    ["Я верю P3", "Я не верю P3", 1 / 4],
    ["", "anything", 1],
    ["", "", 0],
  ])("from %j to %j is %d", (original, rewrite, share) => {
    expect(tokensChanged(original, rewrite)).toBe(share);
  });

  it("sees a small edit as small in a script without spaces", () => {
    const share = tokensChanged("私はP3が人狼だと思います", "私はP4が人狼だと思います");
    expect(share).toBeGreaterThan(0);
    expect(share).toBeLessThan(0.25);
  });

  it.each([
    ["Chinese", "我认为他是狼人，因为他昨天改变了说法。", "我认为他是狼人，因为他今天改变了说法。"],
    ["Thai", "ฉันคิดว่าเขาเป็นหมาป่าเพราะเขาโกหกเมื่อวาน", "ฉันคิดว่าเขาเป็นหมาป่าเพราะเขาโกหกตอนเช้า"],
    ["Japanese", "彼は昨日話を変えたので怪しいと思います。", "彼は今日話を変えたので怪しいと思います。"],
  ])("tells one changed word from a filler and from a translation, in %s", (_, original, changed) => {
    expect(tokensChanged(original, changed)).toBeGreaterThan(0);
    expect(tokensChanged(original, changed)).toBeLessThan(0.3);
    expect(tokensChanged(original, "I think he lied.")).toBe(1);
    expect([onlyPads(original, `OK, ${original}`), onlyPads(original, changed)]).toEqual([true, false]);
  });

  it("is symmetric and between 0 and 1", () => {
    const text = fc.string({ unit: "grapheme" });
    fc.assert(
      fc.property(text, text, (a, b) => {
        expect(tokensChanged(a, b)).toBe(tokensChanged(b, a));
        expect(tokensChanged(a, b)).toBeGreaterThanOrEqual(0);
        expect(tokensChanged(a, b)).toBeLessThanOrEqual(1);
      }),
      { seed: 1 },
    );
  });
});

it.each([
  ["Dr. Lee met Mrs. Cho. They spoke.", ["Dr. Lee met Mrs. Cho.", "They spoke."]],
  ["Ask a seer, e.g. P3. It is P3 vs. P4 now.", ["Ask a seer, e.g. P3.", "It is P3 vs. P4 now."]],
  [
    "Prof. J. Smith cites J. K. Rowling. See Fig. 2 there.",
    ["Prof. J. Smith cites J. K. Rowling.", "See Fig. 2 there."],
  ],
  ["We saw St. Paul on Main St. It rained.", ["We saw St. Paul on Main St.", "It rained."]],
  ["No. I choose A. So do I. Then we win.", ["No.", "I choose A.", "So do I.", "Then we win."]],
])("ends no sentence at an abbreviation: %s", (text, expected) => expect(sentences(text)).toEqual(expected));

it("keeps the count that chooses a paraphrase free of that list", () => {
  expect([sentenceCount("Dr. Lee came."), roughSentenceCount("Dr. Lee came.")]).toEqual([1, 2]);
});

it.each([
  ["We met in May, and May 5 was warm.", 0],
  ["May was warm, and Theresa May agreed.", 0],
  ["see you in may, on the 3rd of may or may 9", 0],
  ["In May it may rain.", 1],
  ["May be a wolf. This may help. P3 MAY lie.", 3],
  ["Those who came late may be wolves.", 1],
])("counts the hedges in %j", (text, hedges) => expect(countsOf(text).hedges).toBe(hedges));
