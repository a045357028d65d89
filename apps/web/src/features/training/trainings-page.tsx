"use client";

import type { TrainingSummary } from "@ceteris/features/training";
import { GraduationCap } from "lucide-react";
import type { ReactNode } from "react";
import { call } from "../../api";
import { count, label } from "../../format";
import { paths } from "../../navigation/paths";
import { NewRunLink, nameColumn, refreshRuns, STARTED, STATUS } from "../../runs";
import { type Column, Empty, PagedList, PageHead } from "../../ui";

const COLUMNS: Column<TrainingSummary & TrainingSummary["run"]>[] = [
  nameColumn("Run", paths.training),
  STATUS,
  { header: "Method", cell: ({ recipe }) => label(recipe.method) },
  { header: "Model", kind: "prose", cell: ({ recipe }) => recipe.model },
  { header: "Steps", kind: "number", cell: ({ step, steps }) => `${count(step)} of ${count(steps)}` },
  STARTED,
];

export function TrainingsPage(): ReactNode {
  return (
    <>
      <PageHead title="Training" actions={<NewRunLink href={paths.newTraining} noun="training run" />}>
        Adapters that teach an open model to listen and to persuade.
      </PageHead>
      <PagedList
        label="Training runs"
        title="All training runs"
        read={async (query) => {
          const page = await call("GET /api/training", { query });
          return { ...page, items: page.items.map((training) => ({ ...training.run, ...training })) };
        }}
        refresh={refreshRuns}
        columns={COLUMNS}
        empty={
          <Empty icon={GraduationCap} title="Nothing has been trained">
            Start a run here. The smoke recipes need no GPU.
          </Empty>
        }
      />
    </>
  );
}
