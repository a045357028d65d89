import { hash, randomBytes } from "node:crypto";
import { NotFoundError } from "@ceteris/input";
import type { Database } from "@ceteris/store";

/** Which sheet of which task. */
export interface Whose {
  id: string;
  annotationId: string;
  /** Set when it was opened with its own link, and not by the researcher. */
  byLink?: true;
}

const RATERS = 'SELECT id, annotation_id AS "annotationId" FROM raters';

export async function raterById({ query }: Database, id: string): Promise<Whose> {
  const [found] = await query<Whose>(`${RATERS} WHERE id = $1`, [id]);
  if (!found) throw new NotFoundError(`There is no rater ${id}.`);
  return found;
}

export async function raterByToken({ query }: Database, token: string): Promise<Whose> {
  const sql = `${RATERS} JOIN rater_tokens ON rater_id = id WHERE hash = $1`;
  const [found] = await query<Whose>(sql, [hash("sha256", token)]);
  if (found) return { ...found, byLink: true };
  throw new NotFoundError("This link opens no sheet. It may be cut short, or have been replaced by a new one.");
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
