import { groupBy } from '../../src/core/collections/group-by.ts';
import type { Finding, Verdict } from './judge.ts';

const NAME_WIDTH = 42;
const COLUMN_WIDTH = 9;
const STACK_LINES = 5;
const LONGEST_DETAIL = 150;

const percent = (share: number | undefined) =>
  share === undefined || Number.isNaN(share) ? '' : `${(share * 100).toFixed(2)}%`;
const line = (name: string, cells: (string | number | undefined)[]) =>
  name.padEnd(NAME_WIDTH) + cells.map((cell) => String(cell ?? '').padStart(COLUMN_WIDTH)).join('');

export const HEADER = line('', ['lanes', 'clean', 'faults', 'covered', 'stranded', 'length', 'differs', 'build s']);

export function rowOf(verdict: Verdict): string {
  const { name, failure, lanes, cleanLanes, faults, covered, stranded, lengthError, disagreements, buildS } = verdict;
  if (failure) return `${name.padEnd(NAME_WIDTH)}FAILED ${failure.split('\n').slice(0, STACK_LINES).join('\n')}`;
  const cells = [lanes, percent(cleanLanes / lanes), faults.length, percent(covered), stranded, percent(lengthError)];
  return line(name, [...cells, disagreements.length || '', buildS.toFixed(1)]);
}

export const isClean = ({ failure, faults, disagreements }: Verdict) =>
  !failure && faults.length + disagreements.length === 0;

function totalOf(name: string, verdicts: readonly Verdict[]): Verdict {
  const sum = (of: (verdict: Verdict) => number | undefined) =>
    verdicts.reduce((total, verdict) => total + (of(verdict) ?? 0), 0);
  const streetKm = sum((verdict) => verdict.streetKm);
  const failed = verdicts.filter(({ failure }) => failure).length;
  return {
    name: `${name}: ${verdicts.filter(isClean).length} of ${verdicts.length} clean${failed ? `, ${failed} FAILED` : ''}`,
    lanes: sum(({ lanes }) => lanes),
    cleanLanes: sum(({ cleanLanes }) => cleanLanes),
    covered: sum(({ covered = 0, streetKm = 0 }) => covered * streetKm) / streetKm,
    stranded: streetKm > 0 ? sum(({ stranded }) => stranded) : undefined,
    buildS: sum(({ buildS }) => buildS),
    faults: verdicts.flatMap(({ faults }) => faults),
    disagreements: verdicts.flatMap(({ disagreements }) => disagreements),
  };
}

export function totalRows(verdicts: readonly Verdict[]): string[] {
  const groups = [...groupBy(verdicts, ({ name }) => name.split('/')[0])];
  const totals = groups.length > 1 ? [...groups, ['all', verdicts] as const] : groups;
  return totals.map(([name, members]) => rowOf(totalOf(name, members)));
}

/** The largest cause first, with places from as many inputs as there is room for. */
export function causeRows(verdicts: readonly Verdict[], placesEach: number): string[] {
  const findings = verdicts.flatMap(({ name, faults, disagreements }) =>
    [...groupBy([...faults, ...disagreements], ({ cause }) => cause).values()].flatMap((same) =>
      same.map((finding, rank) => ({ ...finding, name, rank })),
    ),
  );
  const placeOf = ({ name, at: [x, y, z], detail }: Finding & { name: string }) =>
    `        ${name}  x ${x.toFixed(1)} y ${y.toFixed(1)} z ${z.toFixed(1)}  ${detail.slice(0, LONGEST_DETAIL)}`;
  return [...groupBy(findings, ({ cause }) => cause)]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([cause, same]) => [
      `${String(same.length).padStart(6)}  ${cause}`,
      ...same
        .sort((a, b) => a.rank - b.rank)
        .slice(0, placesEach)
        .map(placeOf),
    ]);
}
