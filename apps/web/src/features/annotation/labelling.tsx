import type { Sheet, SheetItem } from "@ceteris/features/annotation";
import { useMutation } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { call } from "../../api";
import { counted } from "../../format";
import { FileButton, fileText } from "../../forms";
import { download } from "../../saving/download";
import { Button, Failure, Notice, Panel } from "../../ui";
import { useAnswers } from "./answers";
import { fixedCount, ItemCard } from "./item-card";
import styles from "./sheet.module.css";

/** Longer than a double tap, and shorter than anyone takes to read an item. */
const UNREAD_MS = 600;

/** Shows each new item from its top. It is not ready for a moment, so that a second tap can't label it unread. */
function useReady(index: number): boolean {
  const [read, setRead] = useState<number | null>(index);
  useEffect(() => {
    if (read === index) return;
    setRead(null);
    scrollTo(0, 0);
    const timer = setTimeout(() => setRead(index), UNREAD_MS);
    return () => clearTimeout(timer);
  }, [index, read]);
  return read === index;
}

interface Props {
  token: string;
  sheet: Sheet;
  onSheet(sheet: Sheet): void;
}

export function Labelling({ token, sheet, onSheet }: Props): ReactNode {
  const { questions } = sheet;
  const { items, unsaved, error, answer, retry } = useAnswers(token, sheet);
  const firstOpen = (item?: SheetItem): number => questions.findIndex(({ name }) => !item?.answers[name]);
  const open = items.flatMap((item, index) => (firstOpen(item) >= 0 ? index : []));
  // The place after the last item is where the sheet is handed in.
  const placeAt = (index: number): { index: number; question: number } => ({
    index,
    question: Math.max(fixedCount(questions, items[index]), firstOpen(items[index])),
  });
  const [{ index, question }, setPlace] = useState(() => placeAt(open[0] ?? items.length));
  const item = items[index];
  const ready = useReady(index);
  const fixed = fixedCount(questions, item);
  const go = (to: number): void => setPlace(placeAt(Math.max(0, Math.min(items.length, to))));

  function give(asked: number, value: string): void {
    if (!item || !ready || asked < fixed) return;
    answer({ item: item.id, question: questions[asked]?.name as string, answer: value });
    const next = questions.findIndex(({ name }, other) => other !== asked && !item.answers[name]);
    if (next >= 0) setPlace({ index, question: next });
    else if (open.includes(index)) go(open.find((other) => other > index) ?? items.length);
    else setPlace({ index, question: Math.min(asked + 1, questions.length - 1) });
  }

  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const furthest = firstOpen(item) < 0 ? questions.length - 1 : firstOpen(item);
    // On some layouts the digits need Shift, so a key's place counts too.
    const choice = questions[question]?.choices[Number(/^Digit(\d)$/.exec(event.code)?.[1] ?? event.key) - 1];
    const act = {
      ArrowLeft: (): void => go(index - 1),
      ArrowRight: (): void => go(index + 1),
      Backspace: (): void => setPlace({ index, question: question <= fixed ? furthest : question - 1 }),
    }[event.key];
    // A key that is held down would label items unread.
    if (choice && !event.repeat) give(question, choice.value);
    else if (act) act();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const act = useMutation({ mutationFn: (work: () => Promise<void>) => work() });
  const busy = unsaved > 0 || act.isPending;
  const finish = async (): Promise<void> => onSheet(await call("POST /api/sheet/finish", { body: { token } }));
  async function upload(file: File): Promise<void> {
    onSheet(await call("POST /api/sheet/upload", { body: { token, file: file.name, csv: await fileText(file) } }));
  }
  async function save(): Promise<void> {
    const { csv } = await call("POST /api/sheet/download", { body: { token } });
    download(`sheet-${sheet.name}.csv`, new Blob([csv], { type: "text/csv" }));
  }

  const steps = (
    <>
      <Button look="small" disabled={index === 0} onClick={() => go(index - 1)}>
        <ChevronLeft /> Previous
      </Button>
      <Button look="small" disabled={!item} onClick={() => go(index + 1)}>
        Next <ChevronRight />
      </Button>
    </>
  );
  return (
    <>
      <div className={`stack tight ${styles.saving}`}>
        <progress aria-label="Items labelled" max={items.length} value={items.length - open.length} />
        <p className="hint" role="status">
          {items.length - open.length} of {items.length} labelled ·{" "}
          {error ? "not saved" : unsaved > 0 ? "saving" : "all saved"}
        </p>
        {error && (
          <Notice tone="bad">
            {counted(unsaved, "answer")} could not be saved. {error.message}{" "}
            <Button look="small" onClick={retry}>
              Try again
            </Button>
          </Notice>
        )}
        <Failure error={act.error} />
      </div>
      <Panel title={item ? `Item ${index + 1} of ${items.length}` : "The end of the sheet"} actions={steps}>
        {item ? (
          <ItemCard key={item.id} item={item} questions={questions} current={question} ready={ready} onAnswer={give} />
        ) : (
          <>
            <p>
              {open.length > 0
                ? `${counted(open.length, "item")} still to label.`
                : "Every item is labelled. Once you hand the sheet in, you can't change it."}
            </p>
            <div className="row">
              <Button
                look="primary"
                disabled={!ready || (open.length === 0 && busy)}
                onClick={() => (open[0] === undefined ? act.mutate(finish) : go(open[0]))}
              >
                {open.length > 0 ? "Go to the first of them" : "Hand in"}
              </Button>
            </div>
          </>
        )}
      </Panel>
      <div className="row spread hint">
        <p>
          <kbd>1</kbd> <kbd>2</kbd> <kbd>3</kbd> answer · <kbd>←</kbd> <kbd>→</kbd> other items
          {questions.length > 1 && (
            <>
              {" "}
              · <kbd>Backspace</kbd> the question before
            </>
          )}
        </p>
        <div className="row tight">
          Or use a spreadsheet:
          <Button look="quiet small" disabled={busy} onClick={() => act.mutate(save)}>
            <Download /> Download
          </Button>
          <FileButton
            look="quiet small"
            accept=".csv,.tsv,.txt"
            disabled={busy}
            onFiles={([file]) => act.mutate(() => upload(file))}
          >
            Upload
          </FileButton>
        </div>
      </div>
    </>
  );
}
