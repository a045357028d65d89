CREATE TABLE "training_entries" (
    "run_id" UUID NOT NULL,
    "kind" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "training_entries_pkey" PRIMARY KEY ("run_id","kind","step")
);
ALTER TABLE "training_entries" ADD CONSTRAINT "training_entries_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
