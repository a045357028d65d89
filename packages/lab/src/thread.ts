// What the lab's threads load. Each feature names its computations as it is imported.
import { compute } from "@ceteris/runner";
import "./features";

/** @public The pool of threads calls it. */
export default compute;
