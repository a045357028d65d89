export { feature } from "./feature";
export { openMeasurer } from "./measurer";
export { installedIn, receiptIn } from "./part";
export { runInstaller, works } from "./programs";
export { installPython, pythonIn } from "./python";
export { type SetUp, setUpPart } from "./set-up";
