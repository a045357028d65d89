import type { Seat } from "@ceteris/engine";
import { eventsOf } from "@ceteris/engine/transcript";
import { CircleQuestionMark, Star, User } from "lucide-react";
import type { ReactNode } from "react";
import { Tag } from "../ui/tags";
import { nameIn, type Scene } from "./scene";
import type { Skin } from "./skins/skin";
import styles from "./viewer.module.css";

export function Seats({ scene, skin, speaker }: { scene: Scene; skin: Skin; speaker: Seat | undefined }): ReactNode {
  const office = skin.office(scene.events);
  const removals = eventsOf(scene.events, "removed");
  return (
    <ul className={styles.seats} aria-label="Seats">
      {scene.seats.map(({ seat, role, camp, fate: learned }) => {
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
              <strong>{nameIn(scene.seats, seat)}</strong>
              {office?.seat === seat && (
                <Tag tone="info" icon={Star}>
                  {office.title}
                </Tag>
              )}
            </span>
            <span className="hint">
              {[role ?? camp ?? "unknown", fate, seat === speaker && "speaking"].filter(Boolean).join(" · ")}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
