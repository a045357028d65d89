// Where a shared site starts, with the pages that it has. Next makes no route of a folder whose name begins with `_`.
import "../../styles/base.css";
import "../../styles/controls.css";
import "../../styles/surfaces.css";
import { showSite } from "../../features/share/site";
import { StudyFrame } from "../../features/study/study-frame";
import * as replay from "../replays/[id]/page";
import * as effect from "../studies/[name]/effect/page";
import * as game from "../studies/[name]/games/[game]/page";
import * as games from "../studies/[name]/games/page";
import * as results from "../studies/[name]/page";
import * as rewrites from "../studies/[name]/rewrites/page";

showSite({
  Frame: StudyFrame,
  pages: {
    "/studies/[name]": results,
    "/studies/[name]/effect": effect,
    "/studies/[name]/games": games,
    "/studies/[name]/games/[game]": game,
    "/studies/[name]/rewrites": rewrites,
    "/replays/[id]": replay,
  },
});
