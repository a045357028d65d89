export { type Design, powerToDetect, powerToRuleOut } from "./power";
export { gamesFor, sizeFor } from "./solve";
export { type Spread, spreadOf, spreadSchema } from "./spread";
export { boundWithTies, slackFor, type Ties, tiesOf } from "./ties";
