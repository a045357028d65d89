// What a calibration's threads load. It is bundled apart from the command.
export { runTrial as default } from "@ceteris/study/calibration";
