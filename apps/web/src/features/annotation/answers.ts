import type { Sheet, SheetItem } from "@ceteris/features/annotation";
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { call, type Input } from "../../api";

type Given = Input<"POST /api/sheet/labels">["body"]["labels"][number];

interface Answering {
  items: SheetItem[];
  unsaved: number;
  error: Error | null;
  answer(given: Given): void;
  retry(): void;
}

/** Answers show at once, and are sent in order, one request at a time. One that fails is sent again with the next. */
export function useAnswers(token: string, sheet: Sheet): Answering {
  const [items, setItems] = useState(sheet.items);
  const [unsaved, setUnsaved] = useState<Given[]>([]);
  const { mutate, isPending, error, reset } = useMutation({
    async mutationFn(labels: Given[]): Promise<void> {
      await call("POST /api/sheet/labels", { body: { token, labels } });
      setUnsaved((all) => all.filter((given) => !labels.includes(given)));
    },
  });
  useEffect(() => {
    if (unsaved.length > 0 && !isPending && !error) mutate(unsaved);
  }, [unsaved, isPending, error, mutate]);
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (unsaved.length > 0) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
  return {
    items,
    unsaved: unsaved.length,
    error,
    retry: reset,
    answer(given): void {
      const { item, question, answer } = given;
      setItems((all) =>
        all.map((each) => (each.id === item ? { ...each, answers: { ...each.answers, [question]: answer } } : each)),
      );
      setUnsaved((all) => [...all.filter((each) => each.item !== item || each.question !== question), given]);
      if (error) reset();
    },
  };
}
