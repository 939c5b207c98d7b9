/** The whole map, and where memory has everything. Nothing is fetched while spoilers are off. */
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { App } from "../app/panel";
import { messageOf } from "../errors";
import type { Place } from "../protocol/map";
import type { Atlas, Thing, Wanderer } from "../protocol/spoilers";
import type { Drawn } from "./places";

/** The player or a wanderer. */
export interface Figure extends Wanderer {
  readonly isPlayer: boolean;
  /** It is not where it was at the moment that was shown before. */
  readonly moved: boolean;
}

export class Spoilers {
  readonly on: ReadonlySignal<boolean>;
  /** Null while spoilers are off, and until it has come. */
  readonly atlas = signal<Atlas | null>(null);
  readonly error = signal("");
  readonly figures = signal<readonly Figure[]>([]);
  /** A step seldom moves a thing, so this changes only when one does. */
  readonly things = signal<readonly Thing[]>([]);
  readonly movedThings = signal<readonly Thing[]>([]);
  private readonly room = computed(() => this.figures.value[0]?.room ?? null);
  private readonly byRoom = computed(() => {
    const places = this.atlas.value?.places ?? [];
    return new Map(places.flatMap((place) => place.rooms.map((room) => [room, place])));
  });
  private readonly names = computed(
    () => new Map(this.atlas.value?.rooms.map(({ number, name }) => [number, name])),
  );
  /** The atlas, with the things and the player in it. */
  readonly chart = computed(() => this.currentChart());
  private requests = 0;

  constructor(private readonly app: App) {
    const { controller } = app;
    this.on = computed(() => app.mapView.value === "spoilers");
    const program = computed(() => {
      const { name, hash } = controller.game.value?.program ?? {};
      return `${name} ${hash}`;
    });
    let shown = program.peek();
    effect(() => {
      // To ask for one game's secrets is not to ask for the next one's.
      if (program.value !== shown && this.on.peek()) app.showMap("explored");
      shown = program.value;
    });
    this.on.subscribe(() => this.refresh());
    controller.on("change", () => this.refresh());
  }

  toggle(): void {
    this.app.showMap(this.on.peek() ? "explored" : "spoilers");
  }

  placeOf(room: number | null): Place | undefined {
    return this.byRoom.value.get(room ?? 0);
  }

  /** The rooms of a maze look alike, so they are told apart by number. */
  nameOf(room: number | null): string {
    if (room === null) return "nowhere";
    const name = this.names.value.get(room);
    if (name === undefined) return `Room ${room}`;
    return this.placeOf(room)?.kind === "maze" ? `${room} · ${name}` : name;
  }

  /** It does not wait in the queue, so that the map is drawn with the step that changed it. */
  private async refresh(): Promise<void> {
    const request = ++this.requests;
    if (!this.on.peek()) return this.clear("");
    const { spoilers } = this.app.controller.python;
    try {
      const [atlas, now] = await Promise.all([
        this.atlas.peek() ?? spoilers.atlas(),
        spoilers.whereabouts(),
      ]);
      if (request !== this.requests) return;
      const [figures, things] = [this.figures.peek(), this.things.peek()];
      const player = { name: "You", mark: "", room: now.room, chasing: false };
      const moved = now.things.filter((thing, index) => !isSame(thing, things[index]));
      batch(() => {
        this.atlas.value = atlas;
        this.error.value = "";
        this.figures.value = [player, ...now.wanderers].map((each, index) => ({
          ...each,
          isPlayer: each === player,
          moved: figures.length > 0 && figures[index]?.room !== each.room,
        }));
        if (moved.length > 0) this.things.value = now.things;
        this.movedThings.value = things.length > 0 ? moved : [];
      });
    } catch (error) {
      if (request === this.requests) this.clear(messageOf(error));
    }
  }

  private clear(error: string): void {
    if (this.atlas.peek()) {
      batch(() => {
        this.atlas.value = null;
        this.figures.value = this.things.value = this.movedThings.value = [];
      });
    }
    this.error.value = error;
  }

  private currentChart(): Drawn | null {
    const atlas = this.atlas.value;
    if (!atlas) return null;
    const things = this.things.value;
    const thingsIn = ({ rooms }: Place) =>
      things.filter((thing) => thing.rooms.some((room) => rooms.includes(room))).map(labelOf);
    return {
      places: atlas.places.map((place) => ({ ...place, things: thingsIn(place) })),
      ways: atlas.ways,
      exits: [],
      here: this.placeOf(this.room.value)?.id ?? null,
    };
  }
}

export function labelOf({ name, inside }: Thing): string {
  return inside ? `${name} (in ${inside})` : name;
}

function isSame(thing: Thing, other: Thing | undefined): boolean {
  return JSON.stringify(thing) === JSON.stringify(other);
}
