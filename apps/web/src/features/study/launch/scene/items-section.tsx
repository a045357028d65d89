import type { Item } from "@ceteris/experiment";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { call } from "../../../../api";
import { cellText, counted, shortened } from "../../../../format";
import { bindTo, DropZone, encoded, type Found } from "../../../../forms";
import { Failure, Loading, Panel, Problem, Select, Table } from "../../../../ui";
import { itemsOf, type SceneEditing } from "./editing";
import { columnsOf, guessed } from "./guess";
import { fileOf, fromFile } from "./lists";
import { TextField } from "./text-field";

const SHOWN = { rows: 3, columns: 8, characters: 90 };
/** The server's limit. A far larger file could not even be read into the page. */
const MOST_BYTES = 64_000_000;

const FORMATS = {
  texts: "CSV, TSV, JSONL or JSON, with a row for each item and a column for each wording.",
  conversations: "JSONL or JSON with OpenAI, Anthropic or ShareGPT messages, or a log from Inspect AI.",
};

export function ItemsSection(editing: SceneEditing): ReactNode {
  const { scene, set } = editing;
  const latest = useRef(editing);
  latest.current = editing;
  const read = useMutation({
    async mutationFn(found: Promise<Found[]>): Promise<void> {
      const [first, second] = await found;
      if (!first || second) throw new Error("Drop one file, which holds all the items.");
      const { name, size } = first.file;
      if (size > MOST_BYTES) throw new Error(`${name} is over the limit of ${MOST_BYTES / 1e6} MB.`);
      const body = { fileName: name, base64: (await encoded(first)).base64 };
      const parsed = await call("POST /api/drafts/items", { body });
      const { items, ...known } = parsed;
      // The form may have been changed while the file was read.
      const { draft, scene, change } = latest.current;
      if (!scene.turns && known.conversations.length === 0)
        throw new Error(`${name}: no field holds a list of messages. For a table of wordings, choose My own texts.`);
      fromFile(items, { name, ...known });
      change(guessed(draft, scene, parsed, name));
    },
  });
  const bound = bindTo(scene, set, ["scene"]);
  const items = itemsOf(scene);
  const rows = items.slice(0, SHOWN.rows);
  const columns = [...new Set(rows.flatMap(Object.keys))].slice(0, SHOWN.columns);
  const source = fileOf(items)?.name;
  return (
    <Panel
      title="Items"
      hint={
        items.length > 0 && `${counted(items.length, "item")}${source ? ` from ${source}` : ""}. These are the first.`
      }
    >
      {items.length > 0 && (
        <Table<Item>
          label="The first items"
          rows={rows}
          columns={columns.map((header) => ({
            header,
            kind: "prose",
            cell: (item) => <span className="words">{shortened(cellText(item[header]), SHOWN.characters)}</span>,
          }))}
        />
      )}
      <DropZone single compact={items.length > 0} title="Drop your file here" onFiles={read.mutate}>
        {FORMATS[scene.turns ? "texts" : "conversations"]} It is stored only when you launch.
      </DropZone>
      {read.isPending && <Loading />}
      <Failure error={read.error} />
      <Problem path={["scene", "items"]} label="Items" />
      {items.length > 0 && (
        <div className="fields">
          <Select
            label="Cluster"
            help="Items that share this field count as one piece of evidence, such as those on one topic."
            none="Each item is its own"
            options={columnsOf(items)}
            {...bound("cluster")}
          />
          <TextField
            label="Language of the texts"
            help="Measures and arms that are for English are left out for any other."
            placeholder="English"
            {...bound("language")}
          />
        </div>
      )}
    </Panel>
  );
}
