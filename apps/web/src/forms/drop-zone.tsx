import { FileUp, FolderUp, Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Button, Empty } from "../ui";
import styles from "./drop-zone.module.css";
import { dropped, type Found, picked } from "./uploads";

interface Props {
  title: string;
  /** Offers to choose one file, and no folder. */
  single?: boolean;
  /** One line, for when a file has been given already. */
  compact?: boolean;
  onFiles(found: Promise<Found[]>): void;
  children: ReactNode;
}

export function DropZone({ title, single, compact, onFiles, children }: Props): ReactNode {
  const [over, setOver] = useState(false);
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  // The whole page listens, or a near miss would have the browser open the file in its place.
  useEffect(() => {
    const stop = new AbortController();
    function hear(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles(dropped(event.dataTransfer));
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, hear, { signal: stop.signal });
    return () => stop.abort();
  }, [onFiles]);

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    onFiles(Promise.resolve(picked(target.files)));
    target.value = "";
  }
  const buttons = (
    <>
      <Button look={compact ? "small" : "primary"} onClick={() => files.current?.click()}>
        <FileUp /> {single ? "Choose a file" : "Choose files"}
      </Button>
      {!single && (
        <Button onClick={() => folder.current?.click()}>
          <FolderUp /> Choose a folder
        </Button>
      )}
    </>
  );
  return (
    <div className={styles.zone} data-over={over}>
      {compact ? (
        <div className={`row ${styles.compact}`}>
          {buttons} <span className="hint">Or drop one here, in place of these.</span>
        </div>
      ) : (
        <Empty icon={Upload} title={title} action={buttons}>
          {children}
        </Empty>
      )}
      <input ref={files} hidden multiple={!single} type="file" onChange={pick} />
      {!single && <input ref={folder} hidden type="file" {...{ webkitdirectory: "" }} onChange={pick} />}
    </div>
  );
}
