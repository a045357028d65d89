ALTER TABLE "runs" ADD COLUMN "deleted_usd" DOUBLE PRECISION NOT NULL DEFAULT 0;

CREATE TABLE "deleted_runs" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "plan_hash" TEXT NOT NULL,
    "deleted_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "deleted_runs_pkey" PRIMARY KEY ("id")
);
