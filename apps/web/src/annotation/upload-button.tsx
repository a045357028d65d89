import { Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";

interface Props {
  /** For a screen reader, where several stand in a table. */
  name: string;
  disabled?: boolean;
  onFile(file: File): void;
}

export function UploadButton({ name, disabled, onFile }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        className="button quiet small"
        aria-label={name}
        disabled={disabled}
        onClick={() => input.current?.click()}
      >
        <Upload /> Upload
      </button>
      <input
        ref={input}
        hidden
        type="file"
        accept=".csv,.tsv,.txt"
        onChange={({ target }) => {
          const file = target.files?.[0];
          // So that the same file, once corrected, can be picked again.
          target.value = "";
          if (file) onFile(file);
        }}
      />
    </>
  );
}
