// The paper's designs on simulated players. Usage: npx tsx bench/simulated.ts [EXAMPLE:GAMES ...]
import { databaseBytes, example, freshHome, report, runStudy } from "./harness";

const cases = process.argv.length > 2 ? process.argv.slice(2) : ["range:30", "politeness:30"];
const emptyBytes = await databaseBytes(freshHome());

for (const each of cases) {
  const [name = "", games] = each.split(":");
  const home = freshHome();
  const { result, seconds, peakMegabytes } = await runStudy({ ...(await example(name)), games: Number(games) }, home);
  const growth = (await databaseBytes(home)) - emptyBytes;
  const { units, replays, modelCalls } = result.counts;
  report(each, {
    units,
    replays,
    calls: modelCalls,
    seconds,
    peakMegabytes,
    diskMegabytes: growth / 1e6,
    diskBytesPerCall: growth / modelCalls,
  });
}
