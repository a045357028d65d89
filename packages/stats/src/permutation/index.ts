export { type Member, type Permutation, permutationTest } from "./permutation";
