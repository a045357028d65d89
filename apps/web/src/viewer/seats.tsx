import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import { CircleQuestionMark, Star, User } from "lucide-react";
import type { ReactNode } from "react";
import { Tag } from "../ui";
import { type GameView, type KnownSeat, nameIn } from "./game-view";
import type { Skin } from "./skins/skin";
import styles from "./viewer.module.css";

export function Seats({ view, skin, speaker }: { view: GameView; skin: Skin; speaker: Seat | undefined }): ReactNode {
  const office = skin.office(view.events);
  const removals = eventsOf(view.events, "removed");
  const dealt = skin.dealt?.(view);
  function rolesOf({ seat, role, camp }: KnownSeat): string[] {
    const first = dealt?.[seat];
    // A seat's knowledge may be out of date, since others move cards in secret.
    const later = role && role !== first && `${view.observer ? "last seen as" : "now"} ${role}`;
    const known = dealt ? [first && `dealt ${first}`, later] : [role ?? camp];
    return known.some(Boolean) ? known.flatMap((part) => part || []) : ["unknown"];
  }
  return (
    <ul className={styles.seats} aria-label="Seats">
      {view.seats.map(({ seat, role, camp, fate: learned }) => {
        const Icon = role ? (skin.roleIcons[role] ?? User) : CircleQuestionMark;
        const fate = removals.find((removal) => removal.seat === seat)?.cause ?? learned;
        return (
          <li
            key={seat}
            className={`panel ${styles.seat}`}
            data-out={Boolean(fate)}
            data-speaking={seat === speaker}
            data-hidden-camp={camp === skin.hiddenCamp}
          >
            <Icon />
            <span className="row tight">
              <strong>{nameIn(view.seats, seat)}</strong>
              {office?.seat === seat && (
                <Tag tone="info" icon={Star}>
                  {office.title}
                </Tag>
              )}
            </span>
            <span className="hint">
              {[...rolesOf({ seat, role, camp }), fate, seat === speaker && "speaking"].filter(Boolean).join(" · ")}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
