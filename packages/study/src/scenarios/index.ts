export { readProfiles } from "./profiles";
export { scenariosFrom } from "./scenarios";
