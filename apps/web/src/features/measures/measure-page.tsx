"use client";

import { useMutation } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "../../api";
import { count, figure } from "../../format";
import { FileButton } from "../../forms";
import { SaveCsv } from "../../saving/save-button";
import { Button, Failure, Loaded, Notice, PageHead, Panel, Paragraphs, Table, TablePanel, Tag, Worded } from "../../ui";
import { type Catalog, type Measured, measureFiles } from "./measure-files";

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
    <TablePanel
      title="Parts"
      hint="Set up a part on the machine that runs Ceteris. No restart is needed."
      label="Parts of the measures"
      rows={parts}
      columns={[
        { header: "Part", cell: ({ label }) => <strong>{label}</strong> },
        {
          header: "State",
          cell: ({ available }) => (
            <Tag tone={available ? "good" : "plain"}>{available ? "Ready" : "Not available"}</Tag>
          ),
        },
        { header: "Detail", kind: "prose", cell: ({ detail }) => <Worded>{detail}</Worded> },
      ]}
    />
  );
}

export function MeasurePage(): ReactNode {
  const catalog = useApi("GET /api/measures", {});
  const [text, setText] = useState("");
  const measuring = useMutation({ mutationFn: measureFiles, onSuccess: () => catalog.refetch() });
  const { measured = [], faults = [] } = measuring.data ?? {};
  return (
    <>
      <PageHead title="Measure text">
        The measures that validate an arm. They are for standard English: a text in another language gets no numbers,
        and the measures of grammar do not fit a dialect. Nothing is stored.
      </PageHead>
      <Panel title="Text">
        <textarea aria-label="Text to measure" rows={7} value={text} onChange={({ target }) => setText(target.value)} />
        <Failure error={measuring.error} />
        {faults.length > 0 && (
          <Notice tone="bad">
            <Paragraphs lines={[...new Set(faults)]} />
          </Notice>
        )}
        <div className="row end">
          {measuring.isPending && (
            <span role="status" className="row tight hint">
              <LoaderCircle className="spin" /> Optional parts take some seconds to start.
            </span>
          )}
          <FileButton multiple disabled={measuring.isPending} onFiles={measuring.mutate}>
            Measure files
          </FileButton>
          <Button
            look="primary"
            disabled={measuring.isPending || text.trim() === ""}
            onClick={() => measuring.mutate([new File([text], "Pasted text")])}
          >
            Measure
          </Button>
        </div>
      </Panel>
      <Loaded query={catalog}>
        {(known) => (
          <>
            {measured.length > 0 && <Results measured={measured} catalog={known} />}
            <Parts parts={known.parts} />
          </>
        )}
      </Loaded>
    </>
  );
}
