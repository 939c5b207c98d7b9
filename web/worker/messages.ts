// What the page and the worker say to each other. `pyadvent/browser/dispatcher.py` has the meanings.

import type { Bytes } from "../bytes";

/** How far Python has come in starting. Later it may be "fetching" an archive, and then "up". */
export interface Progress {
  stage: "downloading" | "starting" | "fetching" | "up";
  /** How much of the download has arrived, from 0 to 1. */
  fraction: number;
}

export interface Message {
  readonly method?: string;
  readonly params?: object;
  readonly seconds?: number;
}

export type Reply =
  | { readonly result: unknown }
  | { readonly progress: unknown }
  | { readonly error: { readonly kind: string; readonly message: string } };

/** A message or a reply as it is posted. In the JSON, `{"$bytes": N}` stands for an attachment. */
export interface Envelope {
  readonly json: string;
  readonly attachments: readonly Bytes[];
}

/** An archive that Python will then not have to wait for. */
export interface Archive {
  readonly path: string;
  readonly content: Uint8Array;
}

export type FromWorker =
  | ({ type: "progress" } & Progress)
  /** `lock` names a Web Lock that the worker holds for as long as it lives. */
  | { type: "ready"; lock: string | undefined }
  | ({ type: "reply" } & Envelope)
  | { type: "failed"; cause: string };

export function encode(content: { id: number } & (Message | Reply)): Envelope {
  const attachments: Bytes[] = [];
  const json = JSON.stringify(content, (_, value) =>
    value instanceof Uint8Array ? { $bytes: attachments.push(value.slice()) - 1 } : value,
  );
  return { json, attachments };
}

export function decode({ json, attachments }: Envelope): { id: number } & Reply {
  if (attachments.length === 0) return JSON.parse(json);
  return JSON.parse(json, (_, value) =>
    typeof value?.$bytes === "number" ? attachments[value.$bytes] : value,
  );
}
