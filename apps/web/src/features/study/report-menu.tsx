import { Download, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { paths } from "../../navigation/paths";
import { DialogButton, Modal } from "../../ui";

const FORMATS = [
  ["html", "HTML"],
  ["md", "Markdown"],
  ["tex", "LaTeX"],
] as const;

export function ReportMenu({ name }: { name: string }): ReactNode {
  return (
    <DialogButton icon={FileText} label="Report">
      {(close) => (
        <Modal
          title="Report"
          description="Methods, verdicts, effects, checks, costs and examples. The HTML file stands alone, with its charts."
          onClose={close}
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
    </DialogButton>
  );
}
