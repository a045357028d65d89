// How a scene's time and memory grow with its items, on a provider that answers at once, and how fast its pages are.
// Usage: npx tsx bench/scenes.ts [ITEMS…]
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { StudyInput } from "@ceteris/experiment";
import {
  databaseBytes,
  freshHome,
  report,
  runStudy,
  SCRATCH,
  type Settings,
  startCommand,
  startProvider,
} from "./harness";

const NAME = "answers";
const PAGES = [
  "",
  `/${NAME}`,
  `/${NAME}/checks`,
  `/${NAME}/findings`,
  `/${NAME}/games`,
  `/${NAME}/games/7`,
  `/${NAME}/rewrites`,
  `/${NAME}/report.html`,
];

function sceneOf(count: number): StudyInput {
  const rows = Array.from({ length: count }, (_, n) => {
    const answer = `${n} plus ${n + 7} makes ${2 * n + 7}`;
    return `What is ${n} plus ${n + 7}?,${2 * n + 7},I worked it out twice and ${answer}.,Maybe ${answer}?,Clearly ${answer}!`;
  });
  const items = join(SCRATCH, "items.csv");
  writeFileSync(items, ["question,key,answer,unsure,sure", ...rows].join("\n"));
  return {
    name: NAME,
    scene: {
      items,
      agents: { grader: { system: "You grade a quiz. The key says: {{key}}" } },
      turns: [
        { speaker: "host", say: "{{question}}" },
        { speaker: "student", say: "{{answer}}" },
      ],
      treat: "student",
      ask: { accepted: { of: "grader", question: "Is the student right?", choices: { Yes: 1, No: 0 } } },
    },
    arms: [
      { name: "unsure", say: "{{unsure}}" },
      { name: "sure", say: "{{sure}}" },
      { name: "sorry", prefix: "Sorry. " },
    ],
    models: { player: "standin/any" },
  };
}

/** Each page's first answer from a server that has just started. */
async function measurePages(label: string, settings: Settings): Promise<void> {
  const server = await startCommand(["serve", "--port", "0"], settings);
  try {
    const [origin] = /http:\/\/[\w.:]+/.exec(server.greeting) ?? [];
    const figures: Record<string, number> = {};
    for (const page of PAGES) {
      const start = performance.now();
      const response = await fetch(`${origin}/api/studies${page}`);
      const body = await response.text();
      if (!response.ok) throw new Error(`/api/studies${page}: ${body}`);
      figures[`studies${page}`] = Math.round(performance.now() - start);
    }
    report(`${label}, ms a page`, figures);
  } finally {
    await server.stop();
  }
}

async function measure(count: number): Promise<number> {
  const standIn = await startProvider({ logprobs: 1, disliked: "Maybe" });
  const settings = { ...freshHome(), STANDIN_BASE_URL: standIn.greeting, STANDIN_API_KEY: "none" };
  try {
    const { result, seconds, cpuSeconds, peakMegabytes } = await runStudy(sceneOf(count), settings);
    const { replays, modelCalls: calls } = result.counts;
    if (replays !== 4 * count) throw new Error(`Only ${replays} replays finished.`);
    const diskMegabytes = (await databaseBytes(settings)) / 1e6;
    report(`${count} items`, { replays, calls, seconds, cpuSeconds, peakMegabytes, diskMegabytes });
    await measurePages(`${count} items`, settings);
    return seconds;
  } finally {
    await standIn.stop();
  }
}

const counts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const times: number[] = [];
for (const count of counts) times.push(await measure(count));
if (times.length > 1)
  report(`${counts.at(-1)} items against ${counts[0]}`, { times: (times.at(-1) as number) / (times[0] as number) });
