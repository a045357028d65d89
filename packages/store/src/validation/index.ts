export { deliveredRewrites, earlierOutputs, validationIds } from "./queries";
