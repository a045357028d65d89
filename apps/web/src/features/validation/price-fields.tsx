import type { ReactNode } from "react";
import type { Values } from "../../forms";
import { AmountInput } from "../../ui";

export interface Price {
  input: number;
  output: number;
}

export function priceIn({ number }: Values): Price | undefined {
  const [input, output] = [number("input"), number("output")];
  // Half a price is sent as it is, for the server to refuse by name.
  return input === undefined && output === undefined ? undefined : ({ input, output } as Price);
}

export function PriceFields({ disabled }: { disabled?: boolean }): ReactNode {
  return (
    <>
      <AmountInput
        label="Input price"
        help="US$ per million tokens, for a model whose price is unknown."
        name="input"
        path={["price", "input"]}
        disabled={disabled}
      />
      <AmountInput label="Output price" name="output" path={["price", "output"]} disabled={disabled} />
    </>
  );
}
