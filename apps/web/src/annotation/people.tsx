import type { AnnotationTask, Link, RaterProgress } from "@ceteris/lab/annotation";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../api/client";
import { count } from "../format/numbers";
import { label } from "../format/words";
import { fileText } from "../measures/file-text";
import { Field } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Panel } from "../ui/panel";
import { Failure } from "../ui/states";
import { type Column, Table } from "../ui/table";
import { SimulatedTag, Tag } from "../ui/tags";
import { UploadButton } from "./upload-button";

const TONES = { waiting: "plain", open: "info", finished: "good" } as const;

interface Props {
  task: AnnotationTask;
  /** The links made on this page, by rater. */
  links: Record<string, string>;
  onLink(link: Link): void;
}

function summary({ kind, source, items, seed, intended, opposite }: AnnotationTask): string {
  const what = kind === "pairs" ? `pairs of ${source}, ${intended} against ${opposite}` : source;
  return `${count(items)} ${what}, drawn with seed ${seed}.`;
}

export function People({ task, links, onLink }: Props): ReactNode {
  const client = useQueryClient();
  const act = useMutation({
    mutationFn: (work: () => Promise<unknown>) => work(),
    onSettled: () => client.invalidateQueries(),
  });
  const [replacing, setReplacing] = useState<RaterProgress>();
  const link = ({ id }: RaterProgress): void =>
    act.mutate(async () => onLink(await call("POST /api/raters/{id}/link", { id })));
  const collect = ({ id }: RaterProgress, file: File): void =>
    act.mutate(async () =>
      call("POST /api/raters/{id}/sheet.csv", { id, body: { file: file.name, csv: await fileText(file) } }),
    );
  const setFinished = ({ id }: RaterProgress, finished: boolean): void =>
    act.mutate(() => call("POST /api/raters/{id}/state", { id, body: { finished } }));
  const button = (text: string, person: RaterProgress, onClick: () => void): ReactNode => (
    <button type="button" className="button quiet small" aria-label={`${text}: ${person.name}`} onClick={onClick}>
      {text}
    </button>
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
      cell: (person) => button("New link", person, () => (person.linked ? setReplacing(person) : link(person))),
    },
    {
      header: "Sheet",
      cell: (person) =>
        person.items > 0 && (
          <div className="joined">
            <a
              className="button quiet small"
              aria-label={`Download: ${person.name}`}
              href={`/api/raters/${person.id}/sheet.csv`}
              download={`sheet-${person.name}.csv`}
            >
              <Download /> Download
            </a>
            {person.state === "open" && (
              <UploadButton name={`Upload: ${person.name}`} onFile={(file) => collect(person, file)} />
            )}
            {button(person.state === "open" ? "Close as it is" : "Reopen", person, () =>
              setFinished(person, person.state === "open"),
            )}
          </div>
        ),
    },
  ];
  const shown = task.people.filter(({ id }) => links[id]);
  return (
    <>
      <Failure error={act.error} />
      <Panel flush title="People" hint={summary(task)} actions={<SimulatedTag when={task.simulated} />}>
        <Table label="People" columns={columns} rows={task.people} rowKey={({ id }) => id} />
      </Panel>
      {shown.length > 0 && (
        <Panel
          title="Links"
          hint="Send each person their own. Copy them now: once you leave this page they can only be replaced."
        >
          {shown.map(({ id, name }) => (
            <Field key={id} label={`Link for ${name}`}>
              {(control) => (
                <input
                  {...control}
                  readOnly
                  value={location.origin + links[id]}
                  onFocus={({ target }) => target.select()}
                />
              )}
            </Field>
          ))}
        </Panel>
      )}
      {replacing && (
        <Modal
          title={`Replace the link of ${replacing.name}?`}
          description="The old link stops working. The answers so far stay."
          onClose={() => setReplacing(undefined)}
        >
          <div className="row end">
            <button
              type="button"
              className="button primary"
              onClick={() => {
                link(replacing);
                setReplacing(undefined);
              }}
            >
              Replace the link
            </button>
          </div>
        </Modal>
      )}
    </>
  );
}
