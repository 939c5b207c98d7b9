/** The places and passages, and the pointer and keys that work on them. */
import { type Signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { App } from "../app/panel";
import { keepFocus } from "../dom";
import type { Exit, Place } from "../protocol/map";
import { Camera } from "./camera";
import { onDrawingKey } from "./keys";
import { PassageLine, PassageMarks } from "./PassageMark";
import { PlaceMark } from "./PlaceMark";
import { layOut, pairKey } from "./passages";
import { type Drawn, describe, placeOf } from "./places";
import { StubMark } from "./StubMark";
import type { Spoilers } from "./spoilers";
import { Tokens } from "./Tokens";
import type { Walker } from "./walker";

interface Props {
  readonly app: App;
  readonly walker: Walker;
  /** It has at least one place. */
  readonly chart: Drawn;
  /** Given if the chart is the whole one. */
  readonly spoilers: Spoilers | null;
  /** The rooms that the player has seen. */
  readonly visited: ReadonlySet<number>;
  /** Set here, for as long as there is a drawing. */
  readonly camera: Signal<Camera | null>;
  /** The place under the pointer or the focus, or last touched. */
  readonly pointed: Signal<number | null>;
  choose(place: Place): void;
  chooseExit(exit: Exit, from: Place): void;
  writeNote(place: Place): void;
  showAll(): void;
}

export function Drawing(props: Props) {
  const { app, walker, chart, spoilers, visited, camera, pointed, choose } = props;
  const svg = useRef<SVGSVGElement>(null);
  const layer = useRef<SVGGElement>(null);
  const follow = useRef(() => {});
  const focusedId = useSignal<number | null>(null);
  const { places } = chart;
  const here = placeOf(chart, chart.here);
  const tabStop = placeOf(chart, focusedId.value) ?? here ?? places[0];
  // The whole map has no latest place to show, so between two rooms it stays on the last.
  const lastRoom = useRef<number | null>(null);
  lastRoom.current = here?.rooms[0] ?? lastRoom.current;
  const followed =
    here ?? (spoilers ? (spoilers.placeOf(lastRoom.current) ?? places[0]) : undefined);

  const shape = JSON.stringify([
    places.map(({ id, name, x, y }) => [id, name, x, y]),
    chart.ways,
    chart.exits,
  ]);
  const { passages, stubs } = useMemo(() => layOut(chart), [shape]);
  const descriptions = useMemo(
    () => places.map((place) => describe(chart, place, spoilers !== null)),
    [chart],
  );
  const steps = spoilers ? undefined : walker.walk.value?.steps;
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

  follow.current = () => app.visible && camera.peek()?.follow(places, followed);
  useLayoutEffect(() => {
    if (!svg.current || !layer.current) return;
    camera.value = new Camera(svg.current, layer.current);
    const observer = new ResizeObserver(() => follow.current());
    observer.observe(svg.current);
    return () => {
      observer.disconnect();
      camera.value = null;
    };
  }, []);
  useLayoutEffect(() => void follow.current(), [shape, chart.here]);
  useLayoutEffect(() => {
    pointed.value = null;
  }, [chart.here]);

  const stubOf = (event: Event) => {
    const key = (event.target as Element).closest("[data-stub]")?.getAttribute("data-stub");
    return stubs.find((stub) => stub.key === key);
  };
  const targetOf = (event: Event) => {
    const id = (event.target as Element).closest("[data-place]")?.getAttribute("data-place");
    return placeOf(chart, stubOf(event)?.place.id ?? Number(id));
  };
  const point = (event: Event) => {
    pointed.value = targetOf(event)?.id ?? null;
  };
  const focus = (place: Place) => {
    const mark = svg.current?.querySelector<SVGElement>(`[data-place="${place.id}"]`);
    mark?.focus({ preventScroll: true });
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: it is a drawing
    <svg
      ref={svg}
      class="map-drawing"
      role="group"
      aria-label={`Rooms. Arrow keys pick one, and Enter ${spoilers ? "lists it" : "walks there"}`}
      onClick={(event) => {
        // The second of a double click would try an exit twice, or hit a room that has slid there.
        if (event.detail > 1) return;
        const [place, exit] = [targetOf(event), stubOf(event)?.exit];
        if (place && exit) props.chooseExit(exit, place);
        else if (place) choose(place);
      }}
      onKeyDown={(event) => {
        const focused = targetOf(event);
        if (!focused || !camera.value) return;
        const exit = stubOf(event)?.exit;
        const chooseExit = (place: Place) => {
          focus(place); // The tag may be about to go.
          if (exit) props.chooseExit(exit, place);
        };
        const controls = { ...props, camera: camera.value, places, focused, focus };
        onDrawingKey(event, exit ? { ...controls, choose: chooseExit } : controls);
      }}
      onFocusIn={(event) => {
        const place = targetOf(event);
        if (!place || !(event.target as Element).matches(":focus-visible")) return;
        focusedId.value = pointed.value = place.id;
        camera.value?.reveal(place);
      }}
      onFocusOut={({ relatedTarget }) => {
        if (relatedTarget instanceof Node && svg.current?.contains(relatedTarget)) return;
        focusedId.value = pointed.value = null;
      }}
      onMouseDownCapture={keepFocus}
      onPointerOver={point}
      // A finger leaves as it lifts, so the room that it has touched stays picked.
      onPointerLeave={(event) => event.pointerType === "touch" || point(event)}
    >
      <g ref={layer}>
        {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: each room's description has its ways */}
        <g aria-hidden="true">{drawnPassages}</g>
        {stubs.map((stub) => (
          <StubMark key={stub.key} stub={stub} tabStop={stub.place.id === tabStop?.id} />
        ))}
        {places.map((place, index) => (
          <PlaceMark
            key={place.id}
            place={place}
            here={place === here}
            unvisited={spoilers !== null && !place.rooms.some((room) => visited.has(room))}
            tabStop={place === tabStop}
            description={descriptions[index] ?? ""}
          />
        ))}
        {spoilers && camera.value && <Tokens spoilers={spoilers} scale={camera.value.zoomLevel} />}
      </g>
    </svg>
  );
}
