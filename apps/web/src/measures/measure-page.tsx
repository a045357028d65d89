"use client";

import { useMutation } from "@tanstack/react-query";
import { LoaderCircle, Upload } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { call, type Reply } from "../api/client";
import { useApi } from "../api/queries";
import { count } from "../format/numbers";
import { SaveCsv } from "../saving/save-button";
import { PageHead } from "../ui/page-head";
import { Panel } from "../ui/panel";
import { Failure, Loaded } from "../ui/states";
import { Table } from "../ui/table";
import { Tag } from "../ui/tags";
import { figure } from "./figures";
import { fileText } from "./file-text";

type Catalog = Reply<"GET /api/measures">;
type Measured = Reply<"POST /api/measures">[number] & { file: string };

async function measure(source: string | File[]): Promise<Measured[]> {
  const texts = typeof source === "string" ? [source] : await Promise.all(source.map(fileText));
  const names = typeof source === "string" ? ["Pasted text"] : source.map(({ name }) => name);
  const all = await call("POST /api/measures", { body: { texts } });
  return all.map((each, at) => ({ file: names[at] as string, ...each }));
}

function Results({ measured, catalog }: { measured: readonly Measured[]; catalog: Catalog }): ReactNode {
  const { measures, scale, parts } = catalog;
  const absent = parts.filter(({ available }) => !available);
  // The panel of parts already says what is absent.
  const notes = measured.flatMap(({ file, notes }) =>
    notes.filter((note) => !absent.some(({ detail }) => note.endsWith(detail))).map((note) => `${file}: ${note}`),
  );
  const rows = (): Record<string, string | number | null>[] =>
    measured.map((each) => ({ ...each, notes: each.notes.join(" "), frequencyScale: scale.name }));
  return (
    <Panel flush title="Measures" hint={scale.description} actions={<SaveCsv subject="measures" rows={rows} />}>
      <Table
        label="Measures by text"
        rows={measures}
        rowKey={({ name }) => name}
        columns={[
          { header: "Measure", cell: ({ label }) => <strong>{label}</strong> },
          ...measured.map((each) => ({
            header: each.file,
            kind: "number" as const,
            cell: ({ name }: Catalog["measures"][number]) =>
              name === "words" ? count(each.words) : figure(each[name]),
          })),
          {
            header: "Meaning",
            kind: "prose",
            cell: ({ meaning, part }) => (
              <span className="hint">
                {meaning} {absent.some(({ name }) => name === part) && <Tag>Not available</Tag>}
              </span>
            ),
          },
        ]}
      />
      {notes.length > 0 && (
        <ul className="panel-body stack tight hint">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </Panel>
  );
}

function Parts({ parts }: Pick<Catalog, "parts">): ReactNode {
  return (
    <Panel flush title="Parts" hint="Set up a part on the machine that runs Ceteris. No restart is needed.">
      <Table
        label="Parts of the measures"
        rows={parts}
        rowKey={({ name }) => name}
        columns={[
          { header: "Part", cell: ({ label }) => <strong>{label}</strong> },
          {
            header: "State",
            cell: ({ available }) => (
              <Tag tone={available ? "good" : "plain"}>{available ? "Ready" : "Not available"}</Tag>
            ),
          },
          { header: "Detail", kind: "prose", cell: ({ detail }) => detail },
        ]}
      />
    </Panel>
  );
}

export function MeasurePage(): ReactNode {
  const catalog = useApi("GET /api/measures", {});
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const measuring = useMutation({ mutationFn: measure, onSuccess: () => catalog.refetch() });
  function pick(input: HTMLInputElement): void {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) measuring.mutate(files);
  }
  return (
    <>
      <PageHead title="Measure text">
        The measures that validate an arm, for any English text. Nothing is stored.
      </PageHead>
      <Panel title="Text">
        <textarea aria-label="Text to measure" rows={7} value={text} onChange={({ target }) => setText(target.value)} />
        <input ref={picker} hidden multiple type="file" onChange={({ target }) => pick(target)} />
        <Failure error={measuring.error} />
        <div className="row end">
          {measuring.isPending && (
            <span role="status" className="row tight hint">
              <LoaderCircle className="spin" /> Optional parts take some seconds to start.
            </span>
          )}
          <button
            type="button"
            className="button"
            disabled={measuring.isPending}
            onClick={() => picker.current?.click()}
          >
            <Upload /> Measure files
          </button>
          <button
            type="button"
            className="button primary"
            disabled={measuring.isPending || text.trim() === ""}
            onClick={() => measuring.mutate(text)}
          >
            Measure
          </button>
        </div>
      </Panel>
      <Loaded query={catalog}>
        {(known) => (
          <>
            {measuring.data && <Results measured={measuring.data} catalog={known} />}
            <Parts parts={known.parts} />
          </>
        )}
      </Loaded>
    </>
  );
}
