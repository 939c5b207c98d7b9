/** The bar above the teletype. A small screen keeps the panels in it, and the rest in a menu. */
import { CircleHelp, FolderOpen, Library, Menu, RotateCcw, Settings2, Share2 } from "lucide-preact";
import { prepareGuide } from "./app/guide";
import { type PanelEntry, useScreen } from "./app/screen";
import { backToGame, Dialog } from "./dialogs/Dialog";
import { once } from "./double-clicks";
import { useController } from "./game/context";

export function Bar() {
  const screen = useScreen();
  return (
    <header class="bar">
      <h1 translate={false}>pyadvent</h1>
      <Tools />
      <span class="gap" />
      {screen.slots.map(({ entry }) => (
        <PanelButton key={entry.name} entry={entry} />
      ))}
      <button type="button" class="quiet menu" onClick={once(() => screen.openDialog("menu"))}>
        <Menu class="icon" />
        Menu
      </button>
    </header>
  );
}

export function MenuDialog() {
  const editors = useScreen().slots.filter(({ entry }) => entry.opensTall);
  return (
    <Dialog title="Menu">
      <div class="menu-items">
        <Tools />
        {editors.map(({ entry }) => (
          <PanelButton key={entry.name} entry={entry} />
        ))}
      </div>
    </Dialog>
  );
}

function Tools() {
  const [controller, screen] = [useController(), useScreen()];
  const newGame = () => {
    backToGame();
    void controller.newGame();
  };
  const tools = [
    { label: "Programs", Icon: Library, run: () => screen.openDialog("programs") },
    { label: "New game", Icon: RotateCcw, run: newGame },
    { label: "Saves", Icon: FolderOpen, run: () => screen.openDialog("saves") },
    { label: "Share", Icon: Share2, run: () => screen.openDialog("share") },
    { label: "Settings", Icon: Settings2, run: () => screen.openDialog("settings") },
    { label: "Help", Icon: CircleHelp, run: () => screen.openDialog("help") },
  ];
  return (
    <>
      {tools.map(({ label, Icon, run }) => (
        <button key={label} type="button" class="quiet in-menu" onClick={once(run)}>
          <Icon class="icon" />
          {label}
        </button>
      ))}
    </>
  );
}

function PanelButton({ entry: { name, title, Icon, opensTall } }: { entry: PanelEntry }) {
  const screen = useScreen();
  const controller = useController();
  const prepare = () => prepareGuide(controller, screen);
  const toggle = () => {
    screen.closeDialog();
    screen.toggle(name);
  };
  return (
    <button
      type="button"
      class={opensTall ? "quiet in-menu" : "quiet"}
      aria-controls="side"
      aria-expanded={screen.isShown(name)}
      onPointerEnter={name === "guide" ? prepare : undefined}
      onFocus={name === "guide" ? prepare : undefined}
      onClick={once(toggle)}
    >
      <Icon class="icon" />
      {title}
    </button>
  );
}
