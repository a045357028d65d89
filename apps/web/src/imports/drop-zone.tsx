import { FileUp, FolderUp, Upload } from "lucide-react";
import { type ChangeEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { Empty } from "../ui/states";
import styles from "./imports.module.css";
import { dropped, type Found, picked } from "./uploads";

export function DropZone({ onFiles }: { onFiles(found: Promise<Found[]>): void }): ReactNode {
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
      <button type="button" className="button primary" onClick={() => files.current?.click()}>
        <FileUp /> Choose files
      </button>
      <button type="button" className="button" onClick={() => folder.current?.click()}>
        <FolderUp /> Choose a folder
      </button>
    </>
  );
  return (
    <div className={styles.zone} data-over={over}>
      <Empty icon={Upload} title="Drop logs or folders here" action={buttons}>
        AIWolf, Werewolf Arena, Kaggle Werewolf and Avalon-NLU files, and LLMafia folders. The format is detected.
      </Empty>
      <input ref={files} hidden multiple type="file" onChange={pick} />
      <input ref={folder} hidden type="file" {...{ webkitdirectory: "" }} onChange={pick} />
    </div>
  );
}
