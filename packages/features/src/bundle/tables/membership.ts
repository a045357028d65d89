// A bundle may add one run, and must not be able to add to or stand in for any other.
import { hash } from "node:crypto";
import { isObject } from "@ceteris/experiment";
import { quote } from "@ceteris/input";
import { type BundledTable, features, type Row } from "@ceteris/runner";
import { type ItemCount, itemsIn } from "@ceteris/store";
import { featureTables } from "./tables";

const REFERENCES: [column: string, tables: string[]][] = [
  ["run_id", ["runs"]],
  ["game_id", ["games"]],
  ["unit_id", ["units"]],
  ["replay_id", ["replays"]],
  ["source_id", ["games", "replays"]],
];
const JOB_STATUSES: unknown[] = ["waiting", "failed", "done"];

/** Follows a bundle's rows in the order of its tables. Each method says what is wrong, if anything. */
export class Membership {
  private readonly tableOf = new Map<unknown, string>();
  private readonly runOf = new Map<unknown, unknown>();
  private readonly unlistedGames = new Set<unknown>();
  private readonly parentReplays = new Set<unknown>();
  private readonly wantedPassages = new Set<unknown>();
  private readonly callsLeft = new Map<unknown, number>();
  private readonly items = new Map<unknown, { seen: number; count: unknown }>();
  private readonly references = [
    ...REFERENCES,
    ...featureTables().map(({ foundBy: [column, owner] }): [string, string[]] => [column, [owner]]),
  ];
  private readonly checks = features().flatMap(({ bundled }) => bundled?.checks?.() ?? []);

  admit({ name }: BundledTable, row: Row): string | undefined {
    if (name === "passages") return this.admitPassage(row);
    for (const [column, tables] of this.references) {
      if (column in row && !tables.includes(this.tableOf.get(row[column]) ?? ""))
        return `${column} is not among the bundle's ${tables.join(" or ")}`;
    }
    const above = row.unit_id ?? row.replay_id;
    if (above && "run_id" in row && this.runOf.get(above) !== row.run_id) return "it belongs to two runs at once";
    if ("id" in row) {
      if (this.tableOf.has(row.id)) return "its id is used twice";
      this.tableOf.set(row.id, name);
      this.runOf.set(row.id, row.run_id);
    }
    if ("failures" in row && !JOB_STATUSES.includes(row.status)) return "status must be waiting, failed or done";
    if (name === "runs") {
      this.callsLeft.set(row.id, row.calls as number);
      this.items.set(row.id, { seen: 0, count: itemsIn<ItemCount>(row.spec as Row)?.count ?? 0 });
    }
    if (name === "items") return this.admitItem(row);
    if (name === "games") this.unlistedGames.add(row.id);
    if (name === "run_games") this.unlistedGames.delete(row.game_id);
    if (name === "units" && row.parent_replay_id) this.parentReplays.add(row.parent_replay_id);
    if (name === "replays") return this.admitReplay(row);
    return name === "calls" ? this.admitCall(row) : this.checks.map((each) => each.admit(name, row)).find(Boolean);
  }

  /** What a table that has ended should have held. */
  missingFrom({ name }: BundledTable): string | undefined {
    const lacks = (what: string, ids: Set<unknown>): string | undefined =>
      ids.size > 0 ? `it lacks the ${what} ${quote(String([...ids][0]))}, which another table refers to` : undefined;
    if (name === "run_games") return lacks("game", this.unlistedGames);
    if (name === "replays") return lacks("replay", this.parentReplays);
    if (name === "passages") return lacks("passage", this.wantedPassages);
    if (name === "items" && [...this.items.values()].some(({ seen, count }) => seen !== count))
      return "its rows don't add up to the counts in runs";
    const uneven = name === "calls" && [...this.callsLeft.values()].some((left) => left !== 0);
    if (uneven) return "its rows don't add up to the totals in runs";
    return this.checks.map((each) => each.missingFrom(name)).find(Boolean);
  }

  private admitItem({ run_id, number }: Row): string | undefined {
    const items = this.items.get(run_id) as { seen: number };
    items.seen += 1;
    return number === items.seen ? undefined : `number must be ${items.seen}, since a run's items are in order`;
  }

  private admitReplay({ id, status, outcomes }: Row): string | undefined {
    this.parentReplays.delete(id);
    if (status !== "done") return undefined;
    const fits =
      isObject(outcomes) && Object.values(outcomes).every((value) => value === null || Number.isFinite(value));
    return fits ? undefined : "a finished replay's outcomes must be numbers";
  }

  private admitCall({ run_id, prompt }: Row): string | undefined {
    this.callsLeft.set(run_id, (this.callsLeft.get(run_id) ?? 0) - 1);
    for (const message of prompt as unknown[]) {
      if (!isObject(message) || typeof message.role !== "string" || !Array.isArray(message.parts))
        return "each message of a prompt must have a role and parts";
      for (const id of message.parts) this.wantedPassages.add(id);
    }
    return undefined;
  }

  /** Passages are shared among studies, so a false one would change the prompts on record for others. */
  private admitPassage({ id, text }: Row): string | undefined {
    if (hash("sha256", text as string, "base64url").slice(0, 12) !== id) return "the text does not match its id";
    return this.wantedPassages.delete(id) ? undefined : "no call uses this passage, or it is listed twice";
  }
}
