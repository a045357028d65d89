import type { CallDetail } from "@ceteris/runner";
import type { ReactNode } from "react";
import { label } from "../format";

/** How many of a long prompt's last messages are open. */
const OPEN = 3;
const SHORT_SYSTEM_PROMPT = 400;

/** A prompt as it is sent. Beside its text a message may have fields, such as its tool calls. */
export function Messages({ messages }: Pick<CallDetail, "messages">): ReactNode {
  return messages.map(({ role, content, ...fields }, index) => (
    <details
      key={index}
      open={index >= messages.length - OPEN && (role !== "system" || (content ?? "").length < SHORT_SYSTEM_PROMPT)}
    >
      <summary>{label(role)} message</summary>
      {content !== null && <pre>{content}</pre>}
      {Object.keys(fields).length > 0 && <pre>{JSON.stringify(fields, null, 2)}</pre>}
    </details>
  ));
}
