import { PLAIN, type Skin } from "./skin";
import { SotopiaBoard } from "./sotopia-board";

export const sotopia: Skin = {
  ...PLAIN,
  roundTitle: () => "The scene",
  turnTitle(events) {
    const first = events.find((event) => event.type !== "told" || event.kind !== "aside");
    return first?.type === "told" && first.kind === "turn" ? String(first.data.seat) : undefined;
  },
  secretNames: true,
  scored: ["goal", "relationship", "overall"],
  reveals(event) {
    if (event.type !== "told" || event.kind !== "profile") return [];
    const { seat, name } = event.data;
    return [
      {
        seat: String(seat),
        role: seat === "P1" ? "first speaker" : "second speaker",
        ...(name && { name: String(name) }),
      },
    ];
  },
  Board: SotopiaBoard,
};
