import type { TraceDetail } from "@ceteris/features/trace";
import type { ReactNode } from "react";
import { difference } from "../../format";
import type { CsvRow } from "../../saving/csv";
import { type Column, TablePanel } from "../../ui";
import { skinOf } from "../../viewer";

type Message = TraceDetail["messages"][number];

export function MessagesTable({ detail: { game, seats, messages } }: { detail: TraceDetail }): ReactNode {
  const listeners = seats.flatMap(({ seat }) =>
    messages.some((message) => message.listeners.some((one) => one.seat === seat)) ? seat : [],
  );
  const shiftOf = (message: Message, seat: string): Message["listeners"][number] | undefined =>
    message.listeners.find((one) => one.seat === seat);
  const columns: Column<Message>[] = [
    {
      header: "When",
      cell: ({ round, statements }) => (
        <span className="muted">{`${skinOf(game).roundTitle(round)}, ${statements[0]}`}</span>
      ),
    },
    { header: "Speaker", cell: ({ speaker, speakerHidden }) => `${speaker}${speakerHidden ? "*" : ""}` },
    { header: "Message", kind: "prose", cell: ({ text }) => <span className="words">{text}</span> },
    ...listeners.map(
      (seat): Column<Message> => ({
        header: seat,
        kind: "number",
        cell(message) {
          const shift = shiftOf(message, seat);
          return shift && difference(shift.truth, "share");
        },
      }),
    ),
    { header: "Reward", kind: "number", cell: ({ reward }) => <strong>{difference(reward, "share")}</strong> },
    { header: "Own part", kind: "number", cell: ({ ownPart }) => difference(ownPart, "share") },
    { header: "Both", kind: "number", cell: ({ publishedReward }) => difference(publishedReward, "share") },
  ];
  function csvRow(message: Message): CsvRow {
    const { listeners: _, statements, ...figures } = message;
    const shifts = listeners.flatMap((seat) =>
      (["truth", "suspicion"] as const).map((kind) => [`${seat}_${kind}`, shiftOf(message, seat)?.[kind]]),
    );
    return { statements: statements.join(" "), ...figures, ...Object.fromEntries(shifts) };
  }
  return (
    <TablePanel
      title="Messages"
      hint="Each listener's shift towards the truth. “Both” adds the speaker's own part to the reward, as the published definition does."
      csvRow={csvRow}
      columns={columns}
      rows={messages}
    />
  );
}
