export { type Member, permutationSchema, permutationTest } from "./permutation";
