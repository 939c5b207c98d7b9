/** The buttons that move and save the drawing, and choose how much it shows. */
import type { Signal } from "@preact/signals";
import {
  Download,
  Eye,
  Info,
  List,
  LocateFixed,
  type LucideIcon,
  Maximize,
  Minus,
  Plus,
} from "lucide-preact";
import type { App } from "../app/panel";
import { saveAs } from "../dom";
import { once } from "../double-clicks";
import { isEmbed } from "../embed";
import type { Camera } from "./camera";
import { ZOOM_STEP } from "./keys";
import { type Drawn, placeOf } from "./places";
import type { Query } from "./RoomList";
import type { Spoilers } from "./spoilers";
import { svgFileOf } from "./svg-file";

interface Props {
  readonly app: App;
  readonly chart: Drawn;
  /** Null while nothing is drawn. */
  readonly camera: Camera | null;
  readonly spoilers: Spoilers;
  readonly legendShown: Signal<boolean>;
  readonly query: Signal<Query | null>;
  showAll(): void;
}

export function Toolbar({ app, chart, camera, spoilers, legendShown, query, showAll }: Props) {
  const { places } = chart;
  const here = placeOf(chart, chart.here);
  const save = ({ layer }: Camera) => {
    const { name, title } = app.controller.game.peek()?.program ?? {};
    saveAs(`${name}-map.svg`, svgFileOf(layer, places, `${title}`));
  };
  const using = (run: (camera: Camera) => void) => (camera ? () => run(camera) : undefined);
  return (
    <div class="map-tools">
      <Tool
        label="Zoom in"
        icon={Plus}
        isRepeatable
        run={using((view) => view.zoomBy(ZOOM_STEP))}
      />
      <Tool
        label="Zoom out"
        icon={Minus}
        isRepeatable
        run={using((view) => view.zoomBy(1 / ZOOM_STEP))}
      />
      <Tool label="Show it all" icon={Maximize} run={using(showAll)} />
      <Tool label="Find me" icon={LocateFixed} run={here && using((view) => view.centreOn(here))} />
      <span class="map-gap" />
      {spoilers.atlas.value && (
        <Tool
          label="List the rooms, things and exits"
          icon={List}
          expanded={query.value !== null}
          run={() => {
            query.value = query.value ? null : { text: "" };
          }}
        />
      )}
      <button
        type="button"
        class={spoilers.on.value ? undefined : "quiet"}
        title="Show every room and magic word, and where everything is"
        aria-pressed={spoilers.on.value}
        onClick={once(() => spoilers.toggle())}
      >
        <Eye class="icon" aria-hidden="true" />
        Spoilers
      </button>
      <Tool
        label="Key"
        icon={Info}
        expanded={legendShown.value}
        run={() => {
          legendShown.value = !legendShown.value;
        }}
      />
      {!isEmbed && <Tool label="Save as SVG" icon={Download} run={using(save)} />}
    </div>
  );
}

interface ToolProps {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly expanded?: boolean;
  readonly isRepeatable?: boolean;
  readonly run: (() => void) | undefined;
}

function Tool({ label, icon: Icon, expanded, isRepeatable, run }: ToolProps) {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      aria-expanded={expanded}
      title={label}
      disabled={!run}
      onClick={run && !isRepeatable ? once(run) : run}
    >
      <Icon class="icon" aria-hidden="true" />
    </button>
  );
}
