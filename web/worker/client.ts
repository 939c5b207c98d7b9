// Makes the generated client's calls into messages. This is the one place that drives a task.

import { PythonError } from "../errors";
import { bind, type Client, type Requests } from "../protocol";
import type { Message, Progress, Reply } from "./messages";

export interface Connection {
  /** Messages need not wait for this: they are answered in order once Python is up. */
  readonly ready: Promise<void>;
  /** Rejects with a "WorkerFailed" `PythonError` once the worker has ended. */
  send(message: Message): Promise<Reply>;
  /** Fetches the parts of Python that a first game does without. Never rejects. */
  fetchRest(): Promise<void>;
  /** Ends the worker. Messages under way reject, and the listener is not called. */
  close(cause?: string): void;
}

export interface ConnectionListener {
  progress(progress: Progress): void;
  /** Called at most once, with a sentence for the user. To try again, make a new connection. */
  failed(cause: string): void;
}

type Send = Connection["send"];

/** A task runs for `seconds` at a time. Once `signal` aborts, it is cancelled and its call throws. */
export function createClient(send: Send, seconds: number, signal?: AbortSignal): Client {
  return bind({
    request: async (method, params) => resultOf(await send({ method, params })),
    async task<TaskProgress>(
      method: string,
      params: object,
      onProgress?: (progress: TaskProgress) => void,
    ) {
      signal?.throwIfAborted();
      let reply = await send({ method, params, seconds });
      try {
        while ("progress" in reply) {
          onProgress?.(fromPython(reply.progress));
          signal?.throwIfAborted();
          reply = await send({ seconds });
        }
      } catch (error) {
        resultOf(await send({})); // Cancels it.
        throw error;
      }
      return resultOf<never>(reply);
    },
  });
}

export const createRequests = (send: Send): Requests => createClient(send, 0);

function resultOf<Result>(reply: Reply): Result {
  if ("error" in reply) throw new PythonError(reply.error.kind, reply.error.message);
  return fromPython("result" in reply ? reply.result : undefined);
}

/** The one assertion of a reply's type, which mypy has checked on Python's side. */
const fromPython = <Value>(value: unknown) => value as Value;
