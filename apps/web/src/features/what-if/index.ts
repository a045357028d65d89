export { WhatIfDialog } from "./what-if-dialog";
