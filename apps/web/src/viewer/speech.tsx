import type { EventOf, Predicate } from "@ceteris/engine";
import { Pencil } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { Button, Tag } from "../ui";
import { Audience } from "./audience";
import styles from "./turn.module.css";

/** How a page lets a reader act on statements. */
export interface StatementTools {
  /** A link to a statement, or null if the observer heard none with that id. */
  link(id: string): ReactNode;
  linked?: string;
  onEdit?(id: string): void;
}

function notation({ predicate, ...args }: Predicate): string {
  return `${predicate}(${Object.values(args).join(", ")})`;
}

function WithLinks({ text, tools }: { text: string; tools: StatementTools }): ReactNode {
  return text
    .split(/\b(s\d+)\b/)
    .map((part, index) => <Fragment key={index}>{(index % 2 === 1 && tools.link(part)) || part}</Fragment>);
}

interface Props {
  said: EventOf<"said">;
  meant: EventOf<"meant"> | undefined;
  tools: StatementTools;
}

export function Speech({ said, meant, tools }: Props): ReactNode {
  const { onEdit } = tools;
  return (
    <div className={styles.speech} data-statement={said.id} data-linked={tools.linked === said.id}>
      <span className={styles.id}>{said.id}</span>
      <div>
        <p className="words">
          <WithLinks text={said.text} tools={tools} />
        </p>
        {meant?.predicate && (
          <span className={styles.predicate}>
            <WithLinks text={notation(meant.predicate)} tools={tools} />
          </span>
        )}{" "}
        <Audience of={said} />
        {meant && meant.text !== said.text && <Tag tone="info">Reworded</Tag>}
      </div>
      {onEdit && (
        <Button
          look="quiet small"
          aria-label={`What if ${said.id} were said otherwise`}
          title="What if this were said otherwise?"
          onClick={() => onEdit(said.id)}
        >
          <Pencil />
        </Button>
      )}
    </div>
  );
}
