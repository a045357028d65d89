import { Upload } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef } from "react";
import { Button } from "../ui";

interface Props extends ComponentProps<typeof Button> {
  accept?: string;
  multiple?: boolean;
  onFiles(files: [File, ...File[]]): void;
}

export function FileButton({ accept, multiple, onFiles, children, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  function pick({ target }: { target: HTMLInputElement }): void {
    const [first, ...others] = target.files ?? [];
    // So that the same file, once corrected, can be picked again.
    target.value = "";
    if (first) onFiles([first, ...others]);
  }
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()}>
        <Upload /> {children}
      </Button>
      <input ref={input} hidden type="file" accept={accept} multiple={multiple} onChange={pick} />
    </>
  );
}
