/** What one timed round did. */
export interface Work<Proof> {
  /** How many samples, triangles or builds. Times are compared per unit. */
  units: number;
  /** Plain data from which `check` can tell that the work was really done. */
  proof: Proof;
  /** The peak memory of another program that did the work. Left out, it is that of this side's process. */
  peakBytes?: number;
  /** The time that another program took for the work alone, without its loading. */
  seconds?: number;
}

export type Round<Proof> = () => Work<Proof> | Promise<Work<Proof>>;

/** Prepares, untimed, and returns the round that is timed. Each side runs in a process of its own. */
export type Side<Proof> = () => Round<Proof> | Promise<Round<Proof>>;

export interface BenchCase<Proof = unknown> {
  title: string;
  peerName: string;
  /** What `units` counts, in the singular. */
  unit: string;
  /** The least ratio of the peer's time to ours. 0.25 allows four times the peer's time. */
  target?: number;
  /** The most peak memory that our side may use. */
  mostBytes?: (peerBytes: number) => number;
  /** `cpu`, the default, is steadier on a busy machine, but does not see other programs: those need `wall`. */
  clock?: 'cpu' | 'wall';
  /** For both sides, in place of Node's own limit. */
  heapMib?: number;
  rounds?: number;
  warmUpRounds?: number;
  /** Why the case cannot run here, if it cannot. */
  skip?: () => string | undefined;
  ours: Side<Proof>;
  peer: Side<Proof>;
  /** Further lines for the report, from the proofs of the last round. */
  notes?(ours: Proof, peer: Proof): string[];
  /** Throws unless both sides did the work. */
  check(ours: Proof, peer: Proof): void;
}

/** The default export of each file in `bench/cases`. */
export const defineCase = <Proof>(benchCase: BenchCase<Proof>) => benchCase;
