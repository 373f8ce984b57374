export { narrate } from "./align.ts";
export { contains, overlap, toPixels } from "./boxes.ts";
export { correctIdentifiers } from "./identifiers.ts";
export { marksFrom } from "./marks.ts";
export * from "./model.ts";
export { cropOf, readingArea, type Screen, textOf, toFractions } from "./screen/crop.ts";
export { resemblesSecret } from "./screen/misread-secret.ts";
export { downloadModel, downloadProgress, WHISPER } from "./speech/download.ts";
export { loudness } from "./speech/loudness.ts";
