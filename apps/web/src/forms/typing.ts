import { useState } from "react";

interface Typing {
  value: string;
  onChange(text: string): void;
  onBlur(): void;
}

/** The props of a field that shows what was typed while it has the focus, and `tidied` at other times. */
export function useTyping(tidied: string, onType: (text: string) => void): Typing {
  const [typed, setTyped] = useState<string | null>(null);
  return {
    value: typed ?? tidied,
    onChange(text): void {
      setTyped(text);
      onType(text);
    },
    onBlur: () => setTyped(null),
  };
}
