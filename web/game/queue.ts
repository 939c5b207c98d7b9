/** To be deleted. */
import { controller } from "./engine";

export const enqueue = <Result>(work: () => Promise<Result>) =>
  controller.run(work).then((result) => result ?? work());
