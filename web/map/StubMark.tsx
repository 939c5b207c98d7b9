/** A tag for an exit: a lead, a blocked way, or a passage of a maze. */
import { pair, STEM } from "./curves";
import { along, type Point } from "./geometry";
import { type PlacedStub, type Stub, tagOf } from "./stubs";

const HEIGHT = 18;
/** Of the area that takes a tap. The rooms lie on top of it. */
const TARGET = 52;

const widthOf = (label: string) =>
  Math.max(HEIGHT, 9 + (/[a-z]/.test(label) ? 6.6 : 8.2) * label.length);

export function StubMark({ stub, tabStop }: { stub: PlacedStub; tabStop: boolean }) {
  const { port, kind, label, description, exit } = stub;
  const at = tagOf(stub, widthOf(label));
  const reach = Math.max(TARGET, widthOf(label));
  const control = {
    role: "button",
    tabindex: tabStop ? 0 : -1,
    "aria-label": description,
  } as const;
  return (
    <g class={`map-stub ${kind}`} data-stub={stub.key} {...(exit ? control : {})}>
      <title>{description}</title>
      {exit && (
        <rect
          class="map-target"
          {...{ x: at.x - reach / 2, y: at.y - TARGET / 2, width: reach, height: TARGET }}
        />
      )}
      <path class="map-line" d={`M${pair(port.at)}L${pair(along(port.at, port.out, STEM))}`} />
      <Tag {...{ at, kind, label }} />
    </g>
  );
}

export function Tag({ at, kind, label }: { at: Point } & Pick<Stub, "kind" | "label">) {
  const width = widthOf(label);
  return (
    <g class={`map-tag ${kind}`} transform={`translate(${pair(at)})`}>
      <rect x={-width / 2} y={-HEIGHT / 2} width={width} height={HEIGHT} rx={HEIGHT / 2} />
      <text y={3.7}>{label}</text>
    </g>
  );
}
