import { useMutation } from "@tanstack/react-query";
import { Download, LoaderCircle } from "lucide-react";
import { type ReactNode, use } from "react";
import { Button } from "../ui/button";
import { type CsvRow, toCsv } from "./csv";
import { download } from "./download";
import { fileName, SourceContext } from "./source";

interface Props {
  subject: string;
  format: "svg" | "png" | "csv";
  make(): Blob | Promise<Blob>;
}

export function SaveButton({ subject, format, make }: Props): ReactNode {
  const source = use(SourceContext);
  const save = useMutation({ mutationFn: async () => download(fileName(source, subject, format), await make()) });
  const name = format.toUpperCase();
  return (
    <>
      <Button
        look="quiet small"
        aria-label={`Save ${subject} as ${name}`}
        onClick={() => save.isPending || save.mutate()}
      >
        {save.isPending ? <LoaderCircle className="spin" /> : <Download />}
        {name}
      </Button>
      {save.error && (
        <span role="alert" className="bad small-text">
          Not saved: {save.error.message}
        </span>
      )}
    </>
  );
}

/** `rows` gives all of a table's rows, and not only the page on screen. */
export function SaveCsv({ subject, rows }: { subject: string; rows(): CsvRow[] | Promise<CsvRow[]> }): ReactNode {
  const source = use(SourceContext);
  async function make(): Promise<Blob> {
    const marked = (await rows()).map((row) => (source ? { ...row, simulated: source.simulated } : row));
    return new Blob([toCsv(marked)], { type: "text/csv" });
  }
  return <SaveButton subject={subject} format="csv" make={make} />;
}
