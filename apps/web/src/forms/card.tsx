import type { ReactNode } from "react";
import { type Path, Problem, Within } from "../ui";
import styles from "./forms.module.css";

/** The fields of one entry in a list, such as an arm. Their paths go on from its own. */
export function Card({ path, label, children }: { path: Path; label: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className={styles.custom} aria-label={label}>
      <Within path={path} label={label}>
        {children}
        <Problem />
      </Within>
    </fieldset>
  );
}
