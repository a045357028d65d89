import type { ImportedGame } from "@ceteris/features/import";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "../../api";
import { counted } from "../../format";
import { DropZone, encoded, type Found, type Upload, uploadsOf } from "../../forms";
import { paths } from "../../navigation/paths";
import { type Column, Failure, Input, Link, Panel, Paragraphs, Table, Tag } from "../../ui";

type Outcome = { label: string } & ({ imported: ImportedGame } | { error: string });

async function send({ label, files }: Upload, collection: string | undefined): Promise<Outcome> {
  try {
    const body = { files: await Promise.all(files.map(encoded)), collection };
    return { label, imported: await call("POST /api/imports", { body }) };
  } catch (error) {
    return { label, error: (error as Error).message };
  }
}

function Imported({ players, utterances, votes, winner, notes }: ImportedGame): ReactNode {
  const counts = [counted(players, "player"), counted(utterances, "utterance"), counted(votes, "vote")];
  return (
    <>
      {counts.join(", ")}, {winner ? `won by ${winner}` : "unfinished"}.
      <Paragraphs lines={notes} className="hint" />
    </>
  );
}

const COLUMNS: Column<Outcome>[] = [
  { header: "File", cell: ({ label }) => label },
  {
    header: "Result",
    cell(outcome) {
      if ("error" in outcome) return <Tag tone="bad">Not imported</Tag>;
      return outcome.imported.added ? <Tag tone="good">Imported</Tag> : <Tag>Already here</Tag>;
    },
  },
  {
    header: "Stored as",
    cell(outcome) {
      if ("error" in outcome) return null;
      const { collection, game } = outcome.imported;
      return (
        <Link href={paths.importedGame(collection, game)}>
          {collection}, game {game}
        </Link>
      );
    },
  },
  {
    header: "Details",
    kind: "prose",
    cell: (outcome) =>
      "error" in outcome ? <span role="alert">{outcome.error}</span> : <Imported {...outcome.imported} />,
  },
];

export function ImportPanel(): ReactNode {
  const client = useQueryClient();
  const [collection, setCollection] = useState("");
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [left, setLeft] = useState(0);
  const importing = useMutation({
    // A second drop waits for the first.
    scope: { id: "imports" },
    async mutationFn(found: Promise<Found[]>): Promise<void> {
      const uploads = uploadsOf(await found);
      if (uploads.length === 0) throw new Error("That holds no .log or .json file, and no LLMafia game.");
      for (const [index, upload] of uploads.entries()) {
        setLeft(uploads.length - index);
        const outcome = await send(upload, collection.trim() || undefined);
        setOutcomes((before) => [...before, outcome]);
      }
    },
    onSettled: () => client.invalidateQueries(),
  });
  return (
    <Panel title="Import games">
      <div className="fields">
        <Input
          label="Collection"
          help="Where the games go. Left empty, each format has a collection of its own."
          value={collection}
          onChange={setCollection}
        />
      </div>
      <DropZone title="Drop logs or folders here" onFiles={importing.mutate}>
        AIWolf, Werewolf Arena, Kaggle Werewolf and Avalon-NLU files, and LLMafia folders. The format is detected.
      </DropZone>
      <Failure error={importing.error} />
      {importing.isPending && (
        <p role="status" className="row tight hint">
          <LoaderCircle className="spin" /> {counted(left, "game")} to go. Keep this page open.
        </p>
      )}
      {outcomes.length > 0 && <Table label="Files" columns={COLUMNS} rows={outcomes} />}
    </Panel>
  );
}
