import type { FormEvent, ReactNode } from "react";
import { useRequest } from "../api/queries";
import { Button, type Explain, Failure, FieldScope } from "../ui";

/** A form's fields by name. An empty one is undefined, which leaves its default. */
export interface Values {
  data: FormData;
  text(name: string): string | undefined;
  number(name: string): number | undefined;
  list(name: string): string[] | undefined;
}

export function valuesOf(data: FormData): Values {
  const text = (name: string): string | undefined => String(data.get(name) ?? "").trim() || undefined;
  return {
    data,
    text,
    number: (name) => (text(name) === undefined ? undefined : Number(text(name))),
    list: (name) =>
      text(name)
        ?.split(",")
        .flatMap((item) => item.trim() || []),
  };
}

interface Props<Result> {
  /** What its button says. */
  action: string;
  disabled?: boolean;
  send(values: Values): Promise<Result>;
  onSent?(result: Result): void;
  onChange?(values: Values): void;
  explain?: Explain;
  children: ReactNode;
}

/** Fields with a button that sends them, and the reason if the server refuses. */
export function Form<Result>(props: Props<Result>): ReactNode {
  const { action, disabled, send, onSent, onChange, explain, children } = props;
  const request = useRequest(send);
  const read = (event: FormEvent<HTMLFormElement>): Values => valuesOf(new FormData(event.currentTarget));
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    request.mutate(read(event), { onSuccess: onSent });
  }
  return (
    <form className="stack" onSubmit={submit} onChange={(event) => onChange?.(read(event))}>
      <FieldScope explain={explain}>
        {children}
        <Failure sent error={request.error} />
      </FieldScope>
      <div className="row end">
        <Button type="submit" look="primary" disabled={disabled || request.isPending}>
          {action}
        </Button>
      </div>
    </form>
  );
}
