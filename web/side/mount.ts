/** To be deleted: the inspector's old `App`, over the new one. */
import type { App, Mount } from "../app/panel";
import { controller, legacy } from "../game/engine";
import type { App as OldApp } from "../panel";

export const mount: Mount = async (host, app) => {
  const old: OldApp & App = Object.assign(
    Object.create(app, { game: { get: () => controller.game.peek() } }),
    {
      paper: controller.turns,
      call: (method: string, params?: object) => controller.legacyCall(method, params),
      on: (name: "change" | "visible", listener: () => void) =>
        name === "change" ? controller.on(name, listener) : app.on(name, listener),
      send: (line: string) => controller.send(line),
      refresh: () => controller.legacyRefresh(),
      start: (files: Record<string, string>) => controller.startFiles(files),
      play: (name: string) => controller.startProgram(name),
      setRunner: (runner: typeof legacy.runner) => {
        legacy.runner = runner;
      },
      notify: (text: string) => controller.notices.show({ topic: "turn", text }),
    },
  );
  const panel = await (await import("../inspector")).mount(host, old);
  return {
    debugger: {
      wantsTurns: () => legacy.runner !== null,
      runTurn: async ({ signal }) => (legacy.runner ?? (panel as any).runTurn)?.(signal),
    },
    ...panel,
  };
};
