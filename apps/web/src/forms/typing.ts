import { useState } from "react";

interface Typing {
  value: string;
  onChange(event: { target: { value: string } }): void;
  onBlur(): void;
}

/** The props of a field that shows what was typed while it has the focus, and `tidied` at other times. */
export function useTyping(tidied: string, onType: (text: string) => void): Typing {
  const [typed, setTyped] = useState<string | null>(null);
  return {
    value: typed ?? tidied,
    onChange({ target }): void {
      setTyped(target.value);
      onType(target.value);
    },
    onBlur: () => setTyped(null),
  };
}
