import type { AnnotationTask, RaterProgress } from "@ceteris/features/annotation";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, useRequest } from "../../api";
import { count, label } from "../../format";
import { FileButton, fileText } from "../../forms";
import { Button, type Column, Confirm, Failure, Input, Panel, SimulatedTag, TablePanel, Tag } from "../../ui";
import { useLinks } from "./links";

const TONES = { waiting: "plain", open: "info", finished: "good" } as const;

function summary({ kind, source, items, seed, intended, opposite }: AnnotationTask): string {
  const what = kind === "pairs" ? `pairs of ${source}, ${intended} against ${opposite}` : source;
  return `${count(items)} ${what}, drawn with seed ${seed}.`;
}

function whatClosingDoes({ adjudicates, labelled, items }: RaterProgress): string {
  const next = adjudicates
    ? "The report and every label are then shown, and an item that is not settled may have no consensus."
    : "Once every rater's sheet is closed, the adjudicator's opens.";
  return `${count(labelled)} of ${count(items)} are labelled, and no more can be unless you reopen it. ${next}`;
}

export function People({ task }: { task: AnnotationTask }): ReactNode {
  const [links, keep] = useLinks();
  const [closing, setClosing] = useState<RaterProgress>();
  const act = useRequest((work: () => Promise<unknown>) => work());
  const [replacing, setReplacing] = useState<RaterProgress>();
  const link = async ({ id }: RaterProgress): Promise<void> => keep([await call("POST /api/raters/{id}/link", { id })]);
  const collect = ({ id }: RaterProgress, file: File): void =>
    act.mutate(async () =>
      call("POST /api/raters/{id}/sheet.csv", { id, body: { file: file.name, csv: await fileText(file) } }),
    );
  const setFinished = ({ id }: RaterProgress, finished: boolean): Promise<unknown> =>
    call("POST /api/raters/{id}/state", { id, body: { finished } });
  const button = (text: string, person: RaterProgress, onClick: () => void): ReactNode => (
    <Button look="quiet small" aria-label={`${text}: ${person.name}`} onClick={onClick}>
      {text}
    </Button>
  );

  const columns: Column<RaterProgress>[] = [
    { header: "Name", cell: ({ name }) => <strong>{name}</strong> },
    { header: "Part", cell: ({ adjudicates }) => (adjudicates ? "Adjudicator" : "Rater") },
    { header: "State", cell: ({ state }) => <Tag tone={TONES[state]}>{label(state)}</Tag> },
    {
      header: "Labelled",
      kind: "number",
      cell: ({ state, labelled, items }) => state !== "waiting" && `${labelled} of ${items}`,
    },
    {
      header: "Link",
      cell: (person) =>
        button("New link", person, () => (person.linked ? setReplacing(person) : act.mutate(() => link(person)))),
    },
    {
      header: "Sheet",
      cell: (person) =>
        person.items > 0 && (
          <div className="row tight">
            <a
              className="button quiet small"
              aria-label={`Download: ${person.name}`}
              href={`/api/raters/${person.id}/sheet.csv`}
              download={`sheet-${person.name}.csv`}
            >
              <Download /> Download
            </a>
            {person.state === "open" && (
              <FileButton
                look="quiet small"
                aria-label={`Upload: ${person.name}`}
                accept=".csv,.tsv,.txt"
                onFiles={([file]) => collect(person, file)}
              >
                Upload
              </FileButton>
            )}
            {person.state === "open"
              ? button("Close as it is", person, () => setClosing(person))
              : button("Reopen", person, () => act.mutate(() => setFinished(person, false)))}
          </div>
        ),
    },
  ];
  const shown = task.people.filter(({ id }) => links[id]);
  return (
    <>
      <Failure error={act.error} />
      <TablePanel
        title="People"
        hint={`${summary(task)}${task.stage === "done" ? "" : " Until everyone has finished, a downloaded sheet holds no answers."}`}
        actions={<SimulatedTag when={task.simulated} />}
        columns={columns}
        rows={task.people}
      />
      {shown.length > 0 && (
        <Panel
          title="Links"
          hint="Send each person their own. Copy them now: once you close this browser tab they can only be replaced."
        >
          {shown.map(({ id, name }) => (
            <Input
              key={id}
              label={`Link for ${name}`}
              readOnly
              value={location.origin + links[id]}
              onFocus={({ target }) => target.select()}
            />
          ))}
        </Panel>
      )}
      {closing && (
        <Confirm
          title={`Close the sheet of ${closing.name}?`}
          description={whatClosingDoes(closing)}
          yes="Close the sheet"
          no="Keep it open"
          send={() => setFinished(closing, true)}
          onClose={() => setClosing(undefined)}
        />
      )}
      {replacing && (
        <Confirm
          title={`Replace the link of ${replacing.name}?`}
          description="The old link stops working. The answers so far stay."
          yes="Replace the link"
          no="Keep it"
          send={() => link(replacing)}
          onClose={() => setReplacing(undefined)}
        />
      )}
    </>
  );
}
