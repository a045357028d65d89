import { type ReactNode, useState } from "react";
import { useUrlState } from "../navigation/url-state";
import { type Explain, FieldScope } from "../ui";
import styles from "./forms.module.css";

export interface DraftStore<Draft> {
  read(key: string): Draft | undefined;
  /** Undefined forgets it. */
  write(key: string, draft: Draft | undefined): void;
}

/** The storage of the browser's tab. What it has no room for is not kept. */
export function tabStore<Value>(): DraftStore<Value> {
  return {
    read: (key) => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined,
    write(key, value): void {
      try {
        sessionStorage.removeItem(key);
        if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

/**
 * A form's contents, which outlive a reload or a visit to another page. `origin` names what the form began from. Once
 * launched they move to an address of their own, so that Back still finds them while the next form starts afresh.
 */
export function useKeptDraft<Draft>(
  origin: string,
  initial: Draft,
  store: DraftStore<Draft> = tabStore(),
): [Draft, set: (next: Draft) => void, onLaunched: () => void] {
  const url = useUrlState();
  const keyFor = (launched = ""): string => `ceteris ${origin} ${launched}`;
  const key = keyFor(url.text("launched"));
  const opened = (): { key: string; draft: Draft } => ({ key, draft: store.read(key) ?? initial });
  const [shown, show] = useState(opened);
  if (shown.key !== key) show(opened());
  function keep(draft: Draft): void {
    show({ key, draft });
    store.write(key, draft);
  }
  function onLaunched(): void {
    const launched = String(Date.now());
    store.write(key, undefined);
    store.write(keyFor(launched), shown.draft);
    url.set({ launched }, "replace");
  }
  return [shown.draft, keep, onLaunched];
}

interface Props {
  aside: ReactNode;
  explain: Explain;
  children: ReactNode;
}

/** A long form, with `aside` kept in view beside it. */
export function FormColumns({ aside, explain, children }: Props): ReactNode {
  return (
    <FieldScope explain={explain}>
      <div className={styles.columns}>
        <div className="stack loose">{children}</div>
        <div className={`stack loose ${styles.aside}`}>{aside}</div>
      </div>
    </FieldScope>
  );
}
