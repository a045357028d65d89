import { hash, randomBytes } from "node:crypto";
import type { Database } from "../database/open";

interface RaterPlace {
  id: string;
  annotationId: string;
}

const RATERS = 'SELECT id, annotation_id AS "annotationId" FROM raters';

export async function findRater({ query }: Database, id: string): Promise<RaterPlace | undefined> {
  return (await query<RaterPlace>(`${RATERS} WHERE id = $1`, [id]))[0];
}

export async function raterWithToken({ query }: Database, token: string): Promise<RaterPlace | undefined> {
  const sql = `${RATERS} JOIN rater_tokens ON rater_id = id WHERE hash = $1`;
  return (await query<RaterPlace>(sql, [hash("sha256", token)]))[0];
}

/** Replaces the rater's token. Only its hash goes to the database, so no query, snapshot or error can show it. */
export async function issueToken({ query }: Database, raterId: string): Promise<string> {
  const token = randomBytes(20).toString("hex");
  await query(
    "INSERT INTO rater_tokens (rater_id, hash) VALUES ($1, $2) ON CONFLICT (rater_id) DO UPDATE SET hash = $2",
    [raterId, hash("sha256", token)],
  );
  return token;
}
