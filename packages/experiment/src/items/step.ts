import type { Json } from "@ceteris/engine";

/** OpenAI's shape. */
export interface ChatMessage {
  role: "system" | "developer" | "user" | "assistant" | "tool";
  content: string | null;
  name?: string;
  tool_calls?: Json[];
  tool_call_id?: string;
}

/** A message, and the first thing that keeps it from being sent as it stands. */
export interface Step {
  message: ChatMessage;
  obstacle?: string;
}
