import { Fragment, type ReactNode, useState } from "react";
import { shortened } from "../../../format";
import { Button } from "../../../ui";
import styles from "./scenes.module.css";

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

/** Texts, each beside its name. */
export function NamedTexts({ texts }: { texts: readonly (readonly [name: string, text: string])[] }): ReactNode {
  return (
    <dl className={styles.fields}>
      {texts.map(([name, text]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>
            <LongText text={text} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}
