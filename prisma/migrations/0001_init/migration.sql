-- CreateTable
CREATE TABLE "runs" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "parent_id" UUID,
    "spec" JSON NOT NULL,
    "status" TEXT NOT NULL,
    "reason" TEXT,
    "simulated" BOOLEAN NOT NULL,
    "archived" BOOLEAN NOT NULL DEFAULT false,
    "versions" JSONB NOT NULL,
    "looks" JSONB NOT NULL DEFAULT '[]',
    "models_served" JSONB NOT NULL DEFAULT '[]',
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ(3),
    "calls" INTEGER NOT NULL DEFAULT 0,
    "invalid_answers" INTEGER NOT NULL DEFAULT 0,
    "unpriced_calls" INTEGER NOT NULL DEFAULT 0,
    "prompt_tokens" BIGINT NOT NULL DEFAULT 0,
    "cached_tokens" BIGINT NOT NULL DEFAULT 0,
    "completion_tokens" BIGINT NOT NULL DEFAULT 0,
    "cost_usd" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "runs_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "games" (
    "id" UUID NOT NULL,
    "game" TEXT NOT NULL,
    "rules_version" INTEGER NOT NULL,
    "options" JSON NOT NULL,
    "seed" TEXT NOT NULL,
    "seats" JSON NOT NULL,
    "steps" JSON NOT NULL,
    "events" JSON NOT NULL,
    "probes" JSON NOT NULL,
    "rounds" INTEGER NOT NULL DEFAULT -1,
    "result" JSONB,

    CONSTRAINT "games_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "run_games" (
    "run_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "game_id" UUID NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,

    CONSTRAINT "run_games_pkey" PRIMARY KEY ("run_id","number")
);

-- CreateTable
CREATE TABLE "checkpoints" (
    "game_id" UUID NOT NULL,
    "round" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,

    CONSTRAINT "checkpoints_pkey" PRIMARY KEY ("game_id","round")
);

-- CreateTable
CREATE TABLE "units" (
    "id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "game_id" UUID NOT NULL,
    "game_number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "round" INTEGER NOT NULL,
    "speaker" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "camp" TEXT NOT NULL,
    "fork" INTEGER NOT NULL,
    "parent_replay_id" UUID,
    "left_out" JSONB NOT NULL,
    "reasons" JSONB NOT NULL,

    CONSTRAINT "units_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "replays" (
    "id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "unit_id" UUID NOT NULL,
    "arm" TEXT NOT NULL,
    "replicate" INTEGER NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "failures" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "invalid_answers" INTEGER NOT NULL DEFAULT 0,
    "rewrites" INTEGER NOT NULL DEFAULT 0,
    "fallbacks" INTEGER NOT NULL DEFAULT 0,
    "outcomes" JSONB,

    CONSTRAINT "replays_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "replay_transcripts" (
    "replay_id" UUID NOT NULL,
    "steps" JSON NOT NULL,
    "events" JSON NOT NULL,
    "probes" JSON NOT NULL,
    "result" JSONB,

    CONSTRAINT "replay_transcripts_pkey" PRIMARY KEY ("replay_id")
);

-- CreateTable
CREATE TABLE "utterances" (
    "source_id" UUID NOT NULL,
    "statement" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "phase" TEXT NOT NULL,
    "speaker" TEXT NOT NULL,
    "predicate" TEXT,
    "arguments" JSONB,
    "delivered" TEXT NOT NULL,
    "original" TEXT,

    CONSTRAINT "utterances_pkey" PRIMARY KEY ("source_id","statement")
);

-- CreateTable
CREATE TABLE "trust_scores" (
    "source_id" UUID NOT NULL,
    "round" INTEGER NOT NULL,
    "measure" TEXT NOT NULL,
    "rater" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "value" SMALLINT NOT NULL,

    CONSTRAINT "trust_scores_pkey" PRIMARY KEY ("source_id","round","measure","rater","target")
);

-- CreateTable
CREATE TABLE "votes" (
    "source_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "round" INTEGER NOT NULL,
    "ballot" TEXT NOT NULL,
    "voter" TEXT NOT NULL,
    "target" TEXT,
    "weight" DOUBLE PRECISION NOT NULL,
    "by_default" BOOLEAN NOT NULL,

    CONSTRAINT "votes_pkey" PRIMARY KEY ("source_id","position","voter")
);

-- CreateTable
CREATE TABLE "rewrites" (
    "replay_id" UUID NOT NULL,
    "statement" TEXT NOT NULL,
    "run_id" UUID NOT NULL,
    "arm" TEXT NOT NULL,
    "speaker" TEXT NOT NULL,
    "listener" TEXT,
    "predicate" TEXT,
    "forked" BOOLEAN NOT NULL,
    "assigned_condition" TEXT NOT NULL,
    "delivered_condition" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "original" TEXT NOT NULL,
    "delivered" TEXT NOT NULL,
    "tokens_changed" DOUBLE PRECISION NOT NULL,
    "attempts" JSONB NOT NULL,

    CONSTRAINT "rewrites_pkey" PRIMARY KEY ("replay_id","statement")
);

-- CreateTable
CREATE TABLE "effects" (
    "run_id" UUID NOT NULL,
    "contrast" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "is_primary" BOOLEAN NOT NULL,
    "estimate" DOUBLE PRECISION,
    "ci_low" DOUBLE PRECISION,
    "ci_high" DOUBLE PRECISION,
    "bootstrap_low" DOUBLE PRECISION,
    "bootstrap_high" DOUBLE PRECISION,
    "p" DOUBLE PRECISION,
    "p_holm" DOUBLE PRECISION,
    "games" INTEGER NOT NULL,
    "units" INTEGER NOT NULL,

    CONSTRAINT "effects_pkey" PRIMARY KEY ("run_id","contrast","outcome")
);

-- CreateTable
CREATE TABLE "calls" (
    "run_id" UUID NOT NULL,
    "branch" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "seat" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "copy" SMALLINT NOT NULL DEFAULT 0,
    "model" TEXT NOT NULL,
    "served_by" TEXT,
    "digest" TEXT NOT NULL,
    "prompt" JSON NOT NULL,
    "temperature" DOUBLE PRECISION NOT NULL,
    "reply" TEXT NOT NULL,
    "finish_reason" TEXT NOT NULL,
    "invalid" TEXT,
    "prompt_tokens" INTEGER NOT NULL,
    "cached_tokens" INTEGER NOT NULL,
    "completion_tokens" INTEGER NOT NULL,
    "cost_usd" DOUBLE PRECISION,
    "latency_ms" INTEGER NOT NULL,

    CONSTRAINT "calls_pkey" PRIMARY KEY ("run_id","branch","step","seat","path","copy")
);

-- CreateTable
CREATE TABLE "passages" (
    "id" TEXT NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "passages_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "runs_name_key" ON "runs"("name");

-- CreateIndex
CREATE UNIQUE INDEX "units_run_id_game_number_name_key" ON "units"("run_id", "game_number", "name");

-- CreateIndex
CREATE INDEX "replays_run_id_status_idx" ON "replays"("run_id", "status");

-- CreateIndex
CREATE UNIQUE INDEX "replays_unit_id_arm_replicate_key" ON "replays"("unit_id", "arm", "replicate");

-- CreateIndex
CREATE INDEX "rewrites_run_id_arm_idx" ON "rewrites"("run_id", "arm");

-- AddForeignKey
ALTER TABLE "run_games" ADD CONSTRAINT "run_games_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "run_games" ADD CONSTRAINT "run_games_game_id_fkey" FOREIGN KEY ("game_id") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "checkpoints" ADD CONSTRAINT "checkpoints_game_id_fkey" FOREIGN KEY ("game_id") REFERENCES "games"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "units" ADD CONSTRAINT "units_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "units" ADD CONSTRAINT "units_game_id_fkey" FOREIGN KEY ("game_id") REFERENCES "games"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replays" ADD CONSTRAINT "replays_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replays" ADD CONSTRAINT "replays_unit_id_fkey" FOREIGN KEY ("unit_id") REFERENCES "units"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "replay_transcripts" ADD CONSTRAINT "replay_transcripts_replay_id_fkey" FOREIGN KEY ("replay_id") REFERENCES "replays"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "effects" ADD CONSTRAINT "effects_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

