import type { Question, SheetItem } from "@ceteris/study/annotation";
import type { ReactNode } from "react";
import styles from "./sheet.module.css";

function Text({ title, children }: { title: string; children: string | undefined }): ReactNode {
  return (
    <figure className="stack tight">
      <figcaption className="hint">{title}</figcaption>
      <p className={`words ${styles.text}`}>{children}</p>
    </figure>
  );
}

interface Props {
  item: SheetItem;
  questions: readonly Question[];
  /** The question that the number keys answer. */
  current: number;
  onAnswer(question: number, answer: string): void;
}

export function ItemCard({ item: { shown, answers }, questions, current, onAnswer }: Props): ReactNode {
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
        // What a rewrite added would point to its strategy, so the original waits until that is named.
        if (name === "meaning" && !answers.strategy) return null;
        return (
          <div key={name} className={`stack tight ${styles.question}`} aria-current={index === current}>
            {name === "meaning" && <Text title="The original">{shown.original}</Text>}
            <fieldset>
              <legend>{prompt}</legend>
              <div className={styles.choices}>
                {choices.map(({ value, label, help }, key) => (
                  <button
                    key={value}
                    type="button"
                    className="button"
                    aria-pressed={answers[name] === value}
                    onClick={() => onAnswer(index, value)}
                  >
                    <span>
                      <kbd>{key + 1}</kbd> <strong>{label}</strong>
                    </span>
                    {help && <span className="hint">{help}</span>}
                  </button>
                ))}
              </div>
            </fieldset>
          </div>
        );
      })}
    </>
  );
}
