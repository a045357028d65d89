"use client";

import type { Annotations } from "@ceteris/features/annotation";
import { Plus, Trash2, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, useApi } from "../../api";
import { useUrlState } from "../../navigation/url-state";
import { Button, Confirm, Empty, Loaded, Notice, Select } from "../../ui";
import { NewTaskDialog } from "./new-task-dialog";
import { People } from "./people";
import { TaskReport } from "./task-report";

function Tasks({ runId, tasks, offers, guarded }: Annotations & { runId: string }): ReactNode {
  const url = useUrlState();
  const [making, setMaking] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const task = tasks.find(({ name }) => name === url.text("task")) ?? tasks.at(-1);
  const make = offers.kinds.length > 0 && (
    <Button look="primary" onClick={() => setMaking(true)}>
      <Plus /> New task
    </Button>
  );
  return (
    <>
      {task ? (
        <>
          <div className="filters spread">
            <Select
              label="Task"
              value={task.name}
              options={tasks.map(({ name }) => name)}
              onChange={(name) => url.set({ task: name })}
            />
            <div className="row">
              <Button onClick={() => setDeleting(true)}>
                <Trash2 /> Delete the task
              </Button>
              {make}
            </div>
          </div>
          {!guarded && task.stage !== "done" && (
            <Notice tone="warn">
              This server has no CETERIS_TOKEN. A link shows only its own sheet, but a rater who opens any other address
              here can see every study and condition, and everyone's sheets. Set the token before you send out links.
            </Notice>
          )}
          <People key={task.id} task={task} />
          <TaskReport task={task} />
        </>
      ) : (
        <Empty icon={Users} title="No annotation tasks yet" action={make}>
          {make
            ? "Two or more people label a sample blind, each by a link of their own. Another settles where they differ."
            : "A task needs a politeness arm, or an arm with a question to compare two texts on. This study has neither."}
        </Empty>
      )}
      {deleting && task && (
        <Confirm
          danger
          title={`Delete the task ${task.name}?`}
          description={`The sheets of its ${task.people.length} people go for good, with every label, and their links stop working.`}
          yes="Delete it"
          no="Keep it"
          send={() => call("POST /api/annotations/{id}/delete", { id: task.id })}
          onClose={() => setDeleting(false)}
        />
      )}
      {making && (
        <NewTaskDialog
          runId={runId}
          offers={offers}
          onClose={() => setMaking(false)}
          onMade={(name) => {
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
