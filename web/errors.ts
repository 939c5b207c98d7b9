/**
 * `kind` is the class of a `pyadvent.Error`, whose message is for the user; or "Bug" for any other
 * exception; or "WorkerFailed", when Python did not start or has died.
 */
export class PythonError extends Error {
  constructor(
    readonly kind: string,
    message: string,
  ) {
    super(message);
  }
}

export const isWorkerFailure = (error: unknown) =>
  error instanceof PythonError && error.kind === "WorkerFailed";

export const isNotDownloaded = (error: unknown) =>
  error instanceof PythonError && error.kind === "NotDownloaded";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
