export {
  type CollectedGame,
  type CollectionTotals,
  collectedGames,
  collectGame,
  collectionTotals,
} from "./collections";
