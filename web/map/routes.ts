/** The shortest walk between two places, by ways that this game has taken. */
import createGraph from "ngraph.graph";
import { aStar } from "ngraph.path";
import type { Chart, Motion } from "../protocol/map";

export interface Step {
  readonly start: number;
  readonly end: number;
  readonly motion: Motion;
  readonly cost: number;
}

/** Costs in turns: a detour of up to this length is preferred to such a step. */
const UNRELIABLE = 12;
const UNTRIED = 2;

/** With `retracing`, it also tries to go back through passages that may not allow it. */
export function route(chart: Chart, goal: number, retracing: boolean): Step[] | null {
  const graph = createGraph<undefined, Step>();
  const offer = (step: Step) => {
    const known = graph.getLink(step.start, step.end);
    if (!known || step.cost < known.data.cost) graph.addLink(step.start, step.end, step);
  };
  for (const { start, end, forward, unreliable, back, reversible } of chart.ways) {
    if (forward) offer({ start, end, motion: forward, cost: unreliable ? UNRELIABLE : 1 });
    if (back && (reversible || retracing)) {
      offer({ start: end, end: start, motion: back, cost: UNTRIED });
    }
  }
  if (chart.here === null || !graph.hasNode(chart.here) || !graph.hasNode(goal)) return null;

  const finder = aStar(graph, { oriented: true, distance: (_from, _to, link) => link.data.cost });
  const stops = finder.find(chart.here, goal).reverse();
  const steps = stops.flatMap((stop, index) => {
    const next = stops[index + 1];
    return (next && graph.getLink(stop.id, next.id)?.data) ?? [];
  });
  return steps.length > 0 ? steps : null;
}
