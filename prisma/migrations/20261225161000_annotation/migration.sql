CREATE TABLE "annotations" (
    "id" UUID NOT NULL,
    "run_id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "seed" INTEGER NOT NULL,
    "prompt" TEXT,
    "intended" TEXT,
    "opposite" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "annotations_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "annotations_run_id_name_key" ON "annotations"("run_id", "name");
ALTER TABLE "annotations" ADD CONSTRAINT "annotations_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "annotation_items" (
    "annotation_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "game_number" INTEGER NOT NULL,
    "speaker" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "other" TEXT,
    "condition" TEXT,

    CONSTRAINT "annotation_items_pkey" PRIMARY KEY ("annotation_id","number")
);
ALTER TABLE "annotation_items" ADD CONSTRAINT "annotation_items_annotation_id_fkey" FOREIGN KEY ("annotation_id") REFERENCES "annotations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "raters" (
    "id" UUID NOT NULL,
    "annotation_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "adjudicates" BOOLEAN NOT NULL,
    "seed" TEXT NOT NULL,
    "finished_at" TIMESTAMPTZ(3),

    CONSTRAINT "raters_pkey" PRIMARY KEY ("id")
);
CREATE UNIQUE INDEX "raters_annotation_id_name_key" ON "raters"("annotation_id", "name");
ALTER TABLE "raters" ADD CONSTRAINT "raters_annotation_id_fkey" FOREIGN KEY ("annotation_id") REFERENCES "annotations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "labels" (
    "rater_id" UUID NOT NULL,
    "item" INTEGER NOT NULL,
    "question" TEXT NOT NULL,
    "answer" TEXT NOT NULL,

    CONSTRAINT "labels_pkey" PRIMARY KEY ("rater_id","item","question")
);
ALTER TABLE "labels" ADD CONSTRAINT "labels_rater_id_fkey" FOREIGN KEY ("rater_id") REFERENCES "raters"("id") ON DELETE CASCADE ON UPDATE CASCADE;

CREATE TABLE "rater_tokens" (
    "rater_id" UUID NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "rater_tokens_pkey" PRIMARY KEY ("rater_id")
);
CREATE UNIQUE INDEX "rater_tokens_hash_key" ON "rater_tokens"("hash");
ALTER TABLE "rater_tokens" ADD CONSTRAINT "rater_tokens_rater_id_fkey" FOREIGN KEY ("rater_id") REFERENCES "raters"("id") ON DELETE CASCADE ON UPDATE CASCADE;
