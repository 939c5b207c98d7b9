// What the page and the worker say to each other.

export interface Progress {
  stage: "downloading" | "starting";
  /** How much of the download has arrived, from 0 to 1. */
  fraction: number;
}

/** The page sends requests as JSON text, as `pyadvent.browser.handle` takes them. */
export type FromWorker =
  | ({ type: "progress" } & Progress)
  /** `lock` names a Web Lock that the worker holds for as long as it lives. */
  | { type: "ready"; lock: string | undefined }
  | { type: "reply"; json: string }
  | { type: "failed"; cause: string };

export type Reply = { id: number; result?: unknown; error?: { kind: string; message: string } };
