import type { Row, RowChecks } from "@ceteris/runner";
import { type AnnotationKind, annotationKindSchema, questionsOf } from "../questions";
import { storedAnswers } from "../sheet";

const KINDS: unknown[] = annotationKindSchema.options;

interface Task {
  kind: AnnotationKind;
  items: Set<unknown>;
  adjudicates: unknown[];
}

/** What sheets and reports take for granted about a task's rows. */
export class AnnotationRows implements RowChecks {
  /** By its own id, and by each of its raters'. */
  private readonly tasks = new Map<unknown, Task>();

  admit(table: string, row: Row): string | undefined {
    if (table === "annotations") {
      this.tasks.set(row.id, { kind: row.kind as AnnotationKind, items: new Set(), adjudicates: [] });
      return KINDS.includes(row.kind) ? undefined : `kind must be one of ${KINDS.join(", ")}`;
    }
    const task = this.tasks.get(row.annotation_id ?? row.rater_id);
    if (!task) return undefined;
    if (table === "annotation_items") task.items.add(row.number);
    if (table === "raters") {
      this.tasks.set(row.id, task);
      task.adjudicates.push(row.adjudicates);
    }
    if (table !== "labels") return undefined;
    const question = questionsOf({ kind: task.kind, prompt: null }).find(({ name }) => name === row.question);
    const fits = task.items.has(row.item) && question && storedAnswers(question).includes(row.answer as string);
    return fits ? undefined : "its task has no such item, question or answer";
  }

  missingFrom(table: string): string | undefined {
    const tasks = [...this.tasks.values()];
    if (table === "annotation_items" && tasks.some(({ items }) => items.size === 0)) return "a task has no items";
    const staffed = ({ adjudicates }: Task): boolean =>
      adjudicates.length > 2 && adjudicates.filter(Boolean).length === 1;
    return table === "raters" && !tasks.every(staffed)
      ? "a task must have two raters or more, and one adjudicator"
      : undefined;
  }
}
