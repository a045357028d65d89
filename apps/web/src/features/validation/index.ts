export { type Price, PriceFields, priceIn } from "./price-fields";
export { ValidationPage } from "./validation-page";
