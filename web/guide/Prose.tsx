import { curlApostrophes } from "../words";

/** Hints are written in ASCII, for SMS, with what to type in capitals. */
const COMMAND = /\b([A-Z]{2,}(?: [A-Z]{2,})*|[NSEWDG](?=[,.]| to ))\b/;

export function Prose({ text }: { text: string }) {
  const parts = curlApostrophes(text).split(COMMAND);
  return <>{parts.map((part, index) => (index % 2 ? <kbd key={index}>{part}</kbd> : part))}</>;
}
