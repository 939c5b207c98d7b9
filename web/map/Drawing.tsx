/** The drawing, with the buttons that move and save it. */
import { type Signal, useSignal } from "@preact/signals";
import { Download, Info, LocateFixed, type LucideIcon, Maximize, Minus, Plus } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { App } from "../app/panel";
import { keepFocus, saveAs } from "../dom";
import type { Chart, Place } from "../protocol/map";
import { Camera } from "./camera";
import { onDrawingKey, ZOOM_STEP } from "./keys";
import { Legend } from "./Legend";
import { PassageLine, PassageMarks } from "./PassageMark";
import { PlaceMark } from "./PlaceMark";
import { pairKey, passagesOf } from "./passages";
import { describe, placeOf } from "./places";
import { svgFileOf } from "./svg-file";
import type { Walker } from "./walker";

interface Props {
  readonly app: App;
  readonly walker: Walker;
  /** It has at least one place. */
  readonly chart: Chart;
  /** The place under the pointer or the focus. */
  readonly pointed: Signal<number | null>;
}

export function Drawing({ app, walker, chart, pointed }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const layer = useRef<SVGGElement>(null);
  const camera = useRef<Camera | null>(null);
  const follow = useRef(() => {});
  const focusedId = useSignal<number | null>(null);
  const legendShown = useSignal(false);
  const { places } = chart;
  const here = placeOf(chart, chart.here);
  const tabStop = placeOf(chart, focusedId.value) ?? here ?? places[0];

  const shape = JSON.stringify([places.map(({ id, name, x, y }) => [id, name, x, y]), chart.ways]);
  const passages = useMemo(() => passagesOf(chart), [shape]);
  const descriptions = useMemo(() => places.map((place) => describe(chart, place)), [chart]);
  const steps = walker.walk.value?.steps;
  const drawnPassages = useMemo(() => {
    const walked = new Set(steps?.map(({ start, end }) => pairKey(start, end)));
    return (
      <>
        {passages.map((passage) => (
          <PassageLine key={passage.key} passage={passage} walking={walked.has(passage.pair)} />
        ))}
        {passages.map((passage) => (
          <PassageMarks key={passage.key} passage={passage} />
        ))}
      </>
    );
  }, [passages, steps]);

  follow.current = () => app.visible && camera.current?.follow(places, here);
  useLayoutEffect(() => {
    if (!svg.current || !layer.current) return;
    camera.current = new Camera(svg.current, layer.current);
    const observer = new ResizeObserver(() => follow.current());
    observer.observe(svg.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => void follow.current(), [shape, chart.here]);

  const targetOf = (event: Event) => {
    const id = (event.target as Element).closest("[data-place]")?.getAttribute("data-place");
    return placeOf(chart, Number(id));
  };
  const point = (event: Event) => {
    pointed.value = targetOf(event)?.id ?? null;
  };
  const focus = (place: Place) => {
    const mark = svg.current?.querySelector<SVGElement>(`[data-place="${place.id}"]`);
    mark?.focus({ preventScroll: true });
  };
  const choose = (place: Place) => walker.walkTo(place);
  const save = () => {
    const { name, title } = app.controller.game.peek()?.program ?? {};
    if (layer.current) saveAs(`${name}-map.svg`, svgFileOf(layer.current, places, `${title}`));
  };

  return (
    <>
      <div class="map-tools">
        <Tool label="Zoom in" icon={Plus} run={() => camera.current?.zoomBy(ZOOM_STEP)} />
        <Tool label="Zoom out" icon={Minus} run={() => camera.current?.zoomBy(1 / ZOOM_STEP)} />
        <Tool label="Show it all" icon={Maximize} run={() => camera.current?.showAll(places)} />
        <Tool
          label="Find me"
          icon={LocateFixed}
          run={here && (() => camera.current?.centreOn(here))}
        />
        <span class="map-gap" />
        <button
          type="button"
          class="quiet"
          aria-expanded={legendShown.value}
          onClick={() => {
            legendShown.value = !legendShown.value;
          }}
        >
          <Info class="icon" aria-hidden="true" />
          Key
        </button>
        <button type="button" class="quiet" onClick={save}>
          <Download class="icon" aria-hidden="true" />
          Save as SVG
        </button>
      </div>
      {legendShown.value && <Legend />}
      {/* biome-ignore lint/a11y/useSemanticElements: it is a drawing */}
      <svg
        ref={svg}
        class="map-drawing"
        role="group"
        aria-label="Rooms. Arrow keys pick one, and Enter walks there"
        onClick={(event) => {
          const place = targetOf(event);
          if (place) choose(place);
        }}
        onKeyDown={(event) => {
          const focused = targetOf(event);
          if (!focused || !camera.current) return;
          onDrawingKey(event, { camera: camera.current, places, focused, focus, choose });
        }}
        onFocusIn={(event) => {
          const place = targetOf(event);
          if (!place || !(event.target as Element).matches(":focus-visible")) return;
          focusedId.value = pointed.value = place.id;
          camera.current?.reveal(place);
        }}
        onFocusOut={() => {
          focusedId.value = pointed.value = null;
        }}
        onMouseDownCapture={keepFocus}
        onPointerOver={point}
        onPointerLeave={point}
      >
        <g ref={layer}>
          {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: each room's description has its ways */}
          <g aria-hidden="true">{drawnPassages}</g>
          {places.map((place, index) => (
            <PlaceMark
              key={place.id}
              place={place}
              here={place === here}
              tabStop={place === tabStop}
              description={descriptions[index] ?? ""}
            />
          ))}
        </g>
      </svg>
    </>
  );
}

interface ToolProps {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly run: (() => void) | undefined;
}

function Tool({ label, icon: Icon, run }: ToolProps) {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      title={label}
      disabled={!run}
      onClick={run}
    >
      <Icon class="icon" aria-hidden="true" />
    </button>
  );
}
