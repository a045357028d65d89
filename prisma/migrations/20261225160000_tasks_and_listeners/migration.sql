ALTER TABLE "runs" ADD COLUMN "plan" JSONB;

ALTER TABLE "replays" ADD COLUMN "listener" TEXT NOT NULL DEFAULT '',
ADD COLUMN "forked_fallbacks" INTEGER NOT NULL DEFAULT 0;
UPDATE "replays" SET "forked_fallbacks" = (
  SELECT count(*) FROM "rewrites" WHERE "replay_id" = "replays"."id" AND "forked" AND "verdict" = 'fallback'
) WHERE "fallbacks" > 0;
DROP INDEX "replays_unit_id_arm_replicate_key";
CREATE UNIQUE INDEX "replays_unit_id_arm_replicate_listener_key" ON "replays"("unit_id", "arm", "replicate", "listener");

ALTER TABLE "effects" ADD COLUMN "model" TEXT NOT NULL DEFAULT '',
DROP CONSTRAINT "effects_pkey",
ADD CONSTRAINT "effects_pkey" PRIMARY KEY ("run_id", "contrast", "outcome", "model");

-- A round can now hold several probes. Until now a seat gave one rating and one probe a round, which gives their positions.
ALTER TABLE "trust_scores" ADD COLUMN "position" INTEGER;
WITH sources AS (
  SELECT "id", "events", "probes" FROM "games" UNION ALL SELECT "replay_id", "events", "probes" FROM "replay_transcripts"
), given AS (
  SELECT "id", true AS rating, item FROM sources, json_array_elements("events") item WHERE item->>'type' = 'rated'
  UNION ALL SELECT "id", false, item FROM sources, json_array_elements("probes") item
)
UPDATE "trust_scores" SET "position" = (item->>'position')::int FROM given
WHERE given."id" = "source_id" AND rating = ("measure" = 'rating') AND (item->>'round')::int = "round" AND item->>'seat' = "rater";
ALTER TABLE "trust_scores" ALTER COLUMN "position" SET NOT NULL,
DROP CONSTRAINT "trust_scores_pkey",
ADD CONSTRAINT "trust_scores_pkey" PRIMARY KEY ("source_id", "position", "round", "measure", "rater", "target");

CREATE TABLE "tasks" (
    "run_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "input" JSON NOT NULL,
    "output" JSON,

    CONSTRAINT "tasks_pkey" PRIMARY KEY ("run_id","number")
);
CREATE UNIQUE INDEX "tasks_run_id_name_key" ON "tasks"("run_id", "name");
ALTER TABLE "tasks" ADD CONSTRAINT "tasks_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "saved_arms" (
    "name" TEXT NOT NULL,
    "arm" JSON NOT NULL,

    CONSTRAINT "saved_arms_pkey" PRIMARY KEY ("name")
);
