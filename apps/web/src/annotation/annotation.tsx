"use client";

import type { Annotations, Link } from "@ceteris/lab/annotation";
import { Plus, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "../api/queries";
import { useUrlState } from "../navigation/url-state";
import { Select } from "../ui/fields";
import { Empty, Loaded, Notice } from "../ui/states";
import { NewTaskDialog } from "./new-task-dialog";
import { People } from "./people";
import { TaskReport } from "./task-report";

function Tasks({ runId, tasks, offers, guarded }: Annotations & { runId: string }): ReactNode {
  const url = useUrlState();
  const [making, setMaking] = useState(false);
  // The server keeps no link that it could show again.
  const [links, setLinks] = useState<Record<string, string>>({});
  const keep = (made: readonly Link[]): void =>
    setLinks((known) => ({ ...known, ...Object.fromEntries(made.map(({ rater, path }) => [rater, path])) }));
  const task = tasks.find(({ name }) => name === url.text("task")) ?? tasks.at(-1);
  const make = offers.kinds.length > 0 && (
    <button type="button" className="button primary" onClick={() => setMaking(true)}>
      <Plus /> New task
    </button>
  );
  return (
    <>
      {task ? (
        <>
          <div className="filters spread">
            <Select
              label="Task"
              value={task.name}
              options={tasks.map(({ name }) => [name, name])}
              onChange={(name) => url.set({ task: name })}
            />
            {make}
          </div>
          {!guarded && task.stage !== "done" && (
            <Notice tone="warn">
              This server has no CETERIS_TOKEN. A link shows only its own sheet, but a rater who opens any other address
              here can see every study and condition, and everyone's sheets. Set the token before you send out links.
            </Notice>
          )}
          <People key={task.id} task={task} links={links} onLink={(link) => keep([link])} />
          <TaskReport task={task} />
        </>
      ) : (
        <Empty icon={Users} title="No annotation tasks yet" action={make}>
          {make
            ? "Two or more people label a sample blind, each by a link of their own. Another settles where they differ."
            : "A task needs a politeness arm, or an arm with a question to compare two texts on. This study has neither."}
        </Empty>
      )}
      {making && (
        <NewTaskDialog
          runId={runId}
          offers={offers}
          onClose={() => setMaking(false)}
          onMade={(name, made) => {
            keep(made);
            url.set({ task: name });
            setMaking(false);
          }}
        />
      )}
    </>
  );
}

/** The annotation tasks of a study or of a run of imported games, given by its id or its name. */
export function Annotation({ runId }: { runId: string }): ReactNode {
  const query = useApi(
    "GET /api/runs/{run}/annotations",
    { run: runId },
    { refresh: ({ tasks }) => tasks.some(({ stage }) => stage !== "done") && 4000 },
  );
  return <Loaded query={query}>{(annotations) => <Tasks runId={runId} {...annotations} />}</Loaded>;
}
