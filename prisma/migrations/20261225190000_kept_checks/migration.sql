CREATE TABLE "kept_checks" (
    "run_id" UUID NOT NULL,
    "basis" TEXT NOT NULL,
    "data" JSON NOT NULL,

    CONSTRAINT "kept_checks_pkey" PRIMARY KEY ("run_id")
);
ALTER TABLE "kept_checks" ADD CONSTRAINT "kept_checks_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
