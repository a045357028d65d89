import { type ReactNode, useState } from "react";
import { shortened } from "../../../format";
import { Button } from "../../../ui";

const SHOWN = 600;

/** Text of any length, such as a system prompt or a tool's result. */
export function LongText({ text }: { text: string }): ReactNode {
  const [isWhole, setWhole] = useState(false);
  return (
    <>
      <span className="words">{isWhole ? text : shortened(text, SHOWN)}</span>{" "}
      {text.length > SHOWN && (
        <Button look="quiet small" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Show all"}
        </Button>
      )}
    </>
  );
}
