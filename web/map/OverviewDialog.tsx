/** "Show it all", for a map that has outgrown its panel. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Modal } from "../Modal";
import type { Place } from "../protocol/map";
import { pair } from "./curves";
import { namesOf, type Overview, overviewOf, type Size } from "./overview";
import { type Drawn, describe } from "./places";
import { wrapFirstFitting } from "./text-wrap";

interface Props {
  readonly chart: Drawn;
  /** With the place that was chosen, if one was. */
  close(place?: Place): void;
}

export function OverviewDialog({ chart, close }: Props) {
  const key = (
    <p class="map-overview-key">
      <svg width={10} height={10} aria-hidden="true">
        <circle class="map-lead-dot" cx={5} cy={5} r={3.5} />
      </svg>{" "}
      Exits to try
    </p>
  );
  return (
    <Modal title="The whole map" class="map-overview" beside={key} close={() => close()}>
      <Picture chart={chart} choose={close} />
    </Modal>
  );
}

function Picture({ chart, choose }: { chart: Drawn; choose(place: Place): void }) {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSignal<Size | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) size.value = entry.contentRect;
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const overview = useMemo(() => size.value && overviewOf(chart, size.value), [chart, size.value]);
  return (
    <div class="map-overview-frame" ref={frame}>
      {overview && (
        // biome-ignore lint/a11y/useSemanticElements: it is a drawing
        <svg width={overview.width} height={overview.height} role="group" aria-label="Rooms">
          {overview.lines.map(({ points, kind }, index) => (
            <path key={index} class={`map-line ${kind}`} d={`M${points.map(pair).join("L")}`} />
          ))}
          {overview.rooms.map(({ place, at }) => (
            // biome-ignore lint/a11y/useSemanticElements: SVG has no button
            <g
              key={place.id}
              class={`map-place ${place.kind}`}
              transform={`translate(${pair(at)})`}
              role="button"
              tabindex={0}
              aria-label={place.name}
              aria-current={place.id === chart.here ? "location" : undefined}
              onClick={() => choose(place)}
              onKeyDown={(event) => {
                if (event.key !== "Enter" && event.key !== " ") return;
                event.preventDefault();
                choose(place);
              }}
            >
              <Room {...{ chart, place, overview }} />
            </g>
          ))}
        </svg>
      )}
    </div>
  );
}

function Room({ chart, place, overview }: { chart: Drawn; place: Place; overview: Overview }) {
  const { width, height } = overview.room;
  const leading = 1.1 * overview.fontSize;
  const font = `${overview.fontSize}px ${getComputedStyle(document.body).fontFamily}`;
  const lines = wrapFirstFitting(
    namesOf(place),
    font,
    width - 3,
    Math.floor((height - 2) / leading),
  );
  const hasLead = chart.exits.some(({ start, state }) => start === place.id && state === "untried");
  const box = { x: -width / 2, y: -height / 2, width, height, rx: 4 };
  return (
    <>
      <title>{`${place.name}. ${describe(chart, place)}`.trim()}</title>
      <rect class="map-frame" {...box} />
      <rect class="map-focus" {...box} />
      {hasLead && <circle class="map-lead-dot" cx={width / 2 - 1} cy={1 - height / 2} r={3.5} />}
      <text class="map-name" font-size={overview.fontSize}>
        {lines.map(({ text, squeezed }, index) => (
          <tspan
            key={index}
            x={0}
            y={(index + 0.8 - lines.length / 2) * leading}
            textLength={squeezed ? width - 3 : undefined}
            lengthAdjust="spacingAndGlyphs"
          >
            {text}
          </tspan>
        ))}
      </text>
    </>
  );
}
