ALTER TABLE "replays" ADD COLUMN "condition" TEXT NOT NULL DEFAULT '';

DROP INDEX "replays_unit_id_arm_replicate_listener_key";
CREATE UNIQUE INDEX "replays_unit_id_arm_replicate_listener_condition_key" ON "replays"("unit_id", "arm", "replicate", "listener", "condition");
