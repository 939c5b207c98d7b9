/** What `pyadvent/browser/inspector.py` sends. Lines count from 1. */

export interface Line {
  readonly file: string;
  readonly line: number;
}

export interface Call extends Line {
  readonly unit: string;
  readonly lastLine: number;
}

export interface Program {
  readonly checksum: number;
  readonly files: Readonly<Record<string, string>>;
  readonly scopes: readonly string[];
  readonly hasTour: boolean;
  readonly hasPassages: boolean;
}

export interface Heading extends Line {
  readonly name: string;
}

export type Form = "bits" | "text" | "octal" | "decimal" | "halves" | "sixbit" | "real";
export type Readings = Readonly<Record<Form, string>>;

export interface Word {
  readonly address: number;
  readonly name: string;
  readonly scope: string | null;
  readonly type: string | null;
  readonly takesTyping: boolean;
  readonly aliases: readonly string[];
  readonly readings: Readings;
  readonly bitsBefore: string;
}

/** A sub-expression. It has no value if only running the program can tell it. */
export interface Term {
  readonly text: string;
  readonly value: string | null;
  readonly bits: string | null;
  readonly address: number | null;
}

export interface Working {
  readonly operator: string;
  readonly operands: readonly Term[];
  readonly result: Term;
  readonly bitwise: boolean;
}

export interface WordRow {
  readonly name: string;
  readonly address: number;
  readonly value: string;
  readonly changed: boolean;
}

/** The part of a long list that is in sight. */
export interface Slice<Row> {
  readonly first: number;
  readonly rows: readonly Row[];
}

export interface Tabs {
  statement: { readonly workings: readonly Working[]; readonly outcome: string | null };
  variables: Slice<(WordRow & { readonly words: number }) | { readonly heading: string }> & {
    readonly total: number;
    readonly watches: readonly (Term & { readonly unit: string })[];
  };
  memory: Slice<WordRow & { readonly scope: string; readonly octal: string }> & {
    readonly total: number;
  };
  calls: {
    readonly frames: readonly (Line & {
      readonly unit: string;
      readonly text: string;
      readonly arguments: readonly Term[];
    })[];
  };
  tape: Slice<string> & {
    readonly names: readonly string[];
    readonly reel: { name: string; unit: number | null; line: number; lines: number } | null;
  };
}

export type TabName = keyof Tabs | "history" | "stops" | "passages";

export interface Breakpoint extends Line {
  readonly condition: string;
}

export interface View {
  /** Only in the first view of a program, or of a new Python. */
  readonly program: Program | null;
  /** Innermost first. */
  readonly calls: readonly [Call, ...Call[]];
  readonly state: "line" | "pause" | "midway" | "finished";
  readonly turn: number;
  readonly lastTurn: number;
  readonly inPast: boolean;
  readonly typed: string | null;
  readonly count: number;
  readonly breakpoints: readonly Breakpoint[];
  readonly watchpoints: readonly { name: string; address: number; words: number }[];
  readonly caption: string;
  readonly exhibit: string | null;
  readonly word: Word | null;
  readonly tab: { readonly kind: keyof Tabs } | null;
}

/** A store into a word. A change by hand has no statement and no place. */
export interface Write {
  readonly position: readonly [turn: number, count: number | null];
  readonly statement: number | null;
  readonly place: (Line & { readonly unit: string; readonly text: string }) | null;
  readonly name: string;
  readonly old: string;
  readonly new: string;
}

export interface Stop {
  readonly reason: "arrived" | "breakpoint" | "watchpoint" | "beginning" | "present" | "trouble";
  readonly write: Write | null;
  readonly trouble: string;
}

export type Heat = readonly (readonly [file: string, line: number, runs: number])[];

export interface Passage {
  readonly start: number;
  readonly startName: string;
  readonly end: number | null;
  readonly endName: string | null;
  readonly words: readonly string[];
  readonly condition: string;
}

export interface Sight {
  readonly title: string;
  readonly text: string;
  readonly tab: TabName;
}
