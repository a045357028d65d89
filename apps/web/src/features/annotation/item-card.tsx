import type { Question, SheetItem } from "@ceteris/features/annotation";
import type { ReactNode } from "react";
import { Button } from "../../ui";
import styles from "./sheet.module.css";

function Text({ title, children }: { title: string; children: string | undefined }): ReactNode {
  return (
    <figure className="stack tight">
      <figcaption className="hint">{title}</figcaption>
      <p className={`words ${styles.text}`}>{children}</p>
    </figure>
  );
}

/** The question that shows a rewrite's original. */
const MEANING = "meaning";

/** What a rewrite added would point to its strategy. So the original waits for the answers before it, and then fixes them. */
export function fixedCount(questions: readonly Question[], item: SheetItem | undefined): number {
  const blind = questions.findIndex(({ name }) => name === MEANING);
  return blind > 0 && questions.slice(0, blind).every(({ name }) => item?.answers[name]) ? blind : 0;
}

interface Props {
  item: SheetItem;
  questions: readonly Question[];
  /** The question that the number keys answer. */
  current: number;
  /** False for a moment after the item has appeared. */
  ready: boolean;
  onAnswer(question: number, answer: string): void;
}

export function ItemCard({ item, questions, current, ready, onAnswer }: Props): ReactNode {
  const { shown, answers } = item;
  const fixed = fixedCount(questions, item);
  return (
    <>
      <div className={styles.texts}>
        {"text_a" in shown ? (
          <>
            <Text title="Text A">{shown.text_a}</Text>
            <Text title="Text B">{shown.text_b}</Text>
          </>
        ) : (
          <Text title={`${shown.speaker} says`}>{shown.text}</Text>
        )}
      </div>
      {questions.map(({ name, prompt, choices }, index) => {
        if (name === MEANING && fixed === 0)
          return (
            <p key={name} className="hint">
              Once you have given both answers, the original is shown, and they can't be changed.
            </p>
          );
        return (
          <div key={name} className={`stack tight ${styles.question}`} aria-current={index === current}>
            {name === MEANING && <Text title="The original">{shown.original}</Text>}
            <fieldset disabled={!ready || index < fixed}>
              <legend>{prompt}</legend>
              <div className={styles.choices}>
                {choices.map(({ value, label, help }, key) => (
                  <Button key={value} aria-pressed={answers[name] === value} onClick={() => onAnswer(index, value)}>
                    <span>
                      <kbd>{key + 1}</kbd> <strong>{label}</strong>
                    </span>
                    {help && <span className="hint">{help}</span>}
                  </Button>
                ))}
              </div>
            </fieldset>
          </div>
        );
      })}
    </>
  );
}
