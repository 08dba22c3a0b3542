import type { GroundProfile } from './profile.ts';
import type { Rules } from './rules.ts';
import type { RouteStructure } from './types.ts';

/** A bridge runs on until its bank would be this low, and a tunnel until its roof would show. */
const ABUTMENT_HEIGHT_M = 4;
const PORTAL_DEPTH_M = 7.5;
const PAST_WATER_M = 5;
/** Two structures with less road than this between them become one, or else share what there is. */
const SHORTEST_GAP_M = 25;
const SHORTEST_END_M = 4;

/** The bridges and tunnels that a profile needs. */
export function structuresOf(
  rules: Rules,
  { stepM, groundY, waterY }: GroundProfile,
  heightsM: number[],
): RouteStructure[] {
  const last = heightsM.length - 1;
  const aboveM = heightsM.map((y, i) => y - groundY[i]);
  const isWet = (i: number) => waterY[i] > -Infinity;
  const structures: RouteStructure[] = [];
  for (let i = 0; i <= last; i++) {
    const isBridge = isWet(i) || aboveM[i] > rules.maxFillM + 1e-6;
    if (!isBridge && -aboveM[i] <= rules.maxCutM + 1e-6) continue;
    const goesOn = (k: number) =>
      isBridge
        ? isWet(k) || aboveM[k] > Math.min(ABUTMENT_HEIGHT_M, rules.maxFillM)
        : -aboveM[k] > Math.min(PORTAL_DEPTH_M, rules.maxCutM);
    let first = i;
    while (first > 0 && goesOn(first - 1)) first--;
    while (i < last && goesOn(i + 1)) i++;
    const pastM = (k: number) => (isWet(k) ? stepM + PAST_WATER_M : stepM);
    const [fromM, toM] = [first * stepM - pastM(first), i * stepM + pastM(i)];
    append(structures, {
      kind: isBridge ? 'bridge' : 'tunnel',
      fromM: fromM < SHORTEST_END_M ? 0 : fromM,
      toM: toM > last * stepM - SHORTEST_END_M ? last * stepM : toM,
    });
  }
  return structures;
}

function append(structures: RouteStructure[], next: RouteStructure): void {
  const before = structures.at(-1);
  const gapM = before ? next.fromM - before.toM : Infinity;
  if (before?.kind === next.kind && gapM < SHORTEST_GAP_M) before.toM = next.toM;
  else structures.push(before && gapM < SHORTEST_END_M ? { ...next, fromM: before.toM } : next);
}
