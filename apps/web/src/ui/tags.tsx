import type { ReplayLink } from "@ceteris/features/study";
import type { RunStatus } from "@ceteris/store";
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  FlaskConical,
  LoaderCircle,
  type LucideIcon,
} from "lucide-react";
import { type ReactNode, use } from "react";
import { label } from "../format";
import { SourceContext } from "../saving/source";

export type Tone = "plain" | "info" | "good" | "warn" | "bad" | "simulated";

export function Tag({
  tone = "plain",
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="tag" data-tone={tone}>
      {Icon && <Icon className={Icon === LoaderCircle ? "spin" : undefined} />}
      {children}
    </span>
  );
}

/** `partly` is by default that of the page's source. */
export function SimulatedTag({ when, partly }: { when: boolean | undefined; partly?: boolean }): ReactNode {
  const source = use(SourceContext);
  return (
    when && (
      <Tag tone="simulated" icon={FlaskConical}>
        {(partly ?? source?.partly) ? "Partly simulated" : "Simulated"}
      </Tag>
    )
  );
}

type Status = RunStatus | ReplayLink["status"];

const STATUSES: Record<Status, [Tone, LucideIcon]> = {
  running: ["info", LoaderCircle],
  paused: ["warn", CirclePause],
  cancelled: ["plain", Ban],
  done: ["good", CircleCheck],
  waiting: ["plain", CircleDashed],
  failed: ["bad", CircleX],
};

export function StatusTag({ status }: { status: Status }): ReactNode {
  const [tone, icon] = STATUSES[status];
  return (
    <Tag tone={tone} icon={icon}>
      {label(status)}
    </Tag>
  );
}
