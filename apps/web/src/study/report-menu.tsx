import { Download, FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { paths } from "../navigation/paths";
import { Modal } from "../ui/modal";

const FORMATS = [
  ["html", "HTML"],
  ["md", "Markdown"],
  ["tex", "LaTeX"],
] as const;

export function ReportMenu({ name }: { name: string }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        <FileText /> Report
      </button>
      {open && (
        <Modal
          title="Report"
          description="Methods, verdicts, effects, checks, costs and examples. The HTML file stands alone, with its charts."
          onClose={() => setOpen(false)}
        >
          <div className="row">
            {FORMATS.map(([format, label]) => (
              <a key={format} className="button" href={paths.report(name, format)} download={`${name}.${format}`}>
                <Download /> {label}
              </a>
            ))}
          </div>
        </Modal>
      )}
    </>
  );
}
