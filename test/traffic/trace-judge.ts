import Papa from 'papaparse';

/** What a trace shows, from its positions and headings alone. It shares no code with the simulator. */
export interface Verdict {
  rows: number;
  overlaps: string[];
  jumps: string[];
  /** The longest that a car stayed within a metre of one place. */
  longestStandS: number;
  longestStandAt: string;
  /** Half seconds in which a car lost speed faster than a driver would like. */
  hardBrakings: number;
  distanceM: number;
}

export interface Size {
  lengthM: number;
  widthM: number;
}

interface Row {
  timeS: number;
  car: string;
  lane: string;
  x: number;
  y: number;
  z: number;
  aheadX: number;
  aheadZ: number;
}

interface Track {
  last: Row;
  movedM: number | undefined;
  rest: Row;
}

const FRAME_S = 0.5;
const SAME_LEVEL_M = 2.5;
const CELL_M = 8;
const STANDING_WITHIN_M = 1;
/** No tyres change a car's speed faster than this, and no car here is faster. */
const MOST_ACCELERATION_MPS2 = 10;
const MOST_SPEED_MPS = 70;
const HARD_BRAKING_MPS2 = 5;
/** Between frames a car goes the way that it points, but for this much. */
const MOST_SLIP_M = 0.75;

export interface JudgeOptions {
  sizeOf?: (car: string) => Size;
  /** Given these, a car that vanishes anywhere else counts as a jump. */
  openEnds?: readonly (readonly number[])[];
}

/** Judges CSV text that comes in pieces of whole lines. */
export function judgeTrace(pieces: Iterable<string>, options: JudgeOptions = {}): Verdict {
  const verdict: Verdict = {
    rows: 0,
    overlaps: [],
    jumps: [],
    longestStandS: 0,
    longestStandAt: '',
    hardBrakings: 0,
    distanceM: 0,
  };
  const tracks = new Map<string, Track>();
  let frame: Row[] = [];
  const endFrame = () => {
    findOverlaps(frame, options.sizeOf ?? (() => ({ lengthM: 4.4, widthM: 1.8 })), verdict);
    for (const row of frame) follow(tracks, row, verdict);
    for (const [car, track] of tracks) {
      if (track.last.timeS === frame[0]?.timeS) continue;
      tracks.delete(car);
      const reachM = (track.movedM ?? MOST_SPEED_MPS * FRAME_S) + 1;
      const left =
        options.openEnds?.some(([x, , z]) => Math.hypot(x - track.last.x, z - track.last.z) < reachM) ?? true;
      if (!left) verdict.jumps.push(`${describe(track.last)} vanishes`);
    }
    verdict.rows += frame.length;
    frame = [];
  };
  for (const piece of pieces) {
    for (const cells of Papa.parse<string[]>(piece, { delimiter: ',', newline: '\n', skipEmptyLines: true }).data) {
      if (cells[0] === 'timeS') continue;
      const row = rowOf(cells);
      if (frame.length > 0 && row.timeS !== frame[0].timeS) endFrame();
      frame.push(row);
    }
  }
  endFrame();
  return verdict;
}

function rowOf([timeS, car, lane, x, y, z, headingDeg]: string[]): Row {
  const headingRad = (Number(headingDeg) * Math.PI) / 180;
  return {
    timeS: Number(timeS),
    car,
    lane,
    x: Number(x),
    y: Number(y),
    z: Number(z),
    aheadX: Math.sin(headingRad),
    aheadZ: -Math.cos(headingRad),
  };
}

const describe = ({ timeS, car, lane, x, z }: Row) =>
  `car ${car} on ${lane} at ${x.toFixed(1)},${z.toFixed(1)}, ${timeS} s`;

function follow(tracks: Map<string, Track>, row: Row, verdict: Verdict): void {
  const track = tracks.get(row.car);
  if (!track) {
    tracks.set(row.car, { last: row, movedM: undefined, rest: row });
    return;
  }
  const { last, rest } = track;
  const [dx, dz] = [row.x - last.x, row.z - last.z];
  const movedM = Math.hypot(dx, row.y - last.y, dz);
  const gainMps2 = (movedM - (track.movedM ?? movedM)) / FRAME_S ** 2;
  const [aheadX, aheadZ] = [row.aheadX + last.aheadX, row.aheadZ + last.aheadZ];
  const slipM = Math.abs(dx * aheadZ - dz * aheadX) / Math.hypot(aheadX, aheadZ);
  const backward = dx * aheadX + dz * aheadZ < -0.01;
  if (
    !(movedM <= MOST_SPEED_MPS * FRAME_S && Math.abs(gainMps2) <= MOST_ACCELERATION_MPS2 && slipM <= MOST_SLIP_M) ||
    backward
  ) {
    verdict.jumps.push(
      `${describe(row)}: ${movedM.toFixed(1)} m after ${track.movedM?.toFixed(1)} m, ${slipM.toFixed(1)} m sideways`,
    );
  }
  if (gainMps2 < -HARD_BRAKING_MPS2) verdict.hardBrakings++;
  verdict.distanceM += movedM;
  if (Math.hypot(row.x - rest.x, row.z - rest.z) > STANDING_WITHIN_M) track.rest = row;
  else if (row.timeS - rest.timeS > verdict.longestStandS) {
    verdict.longestStandS = row.timeS - rest.timeS;
    verdict.longestStandAt = describe(rest);
  }
  track.last = row;
  track.movedM = movedM;
}

function findOverlaps(frame: Row[], sizeOf: (car: string) => Size, verdict: Verdict): void {
  const cells = new Map<number, Row[]>();
  const keyOf = (column: number, row: number) => (column & 0x7fff) * 0x8000 + (row & 0x7fff);
  for (const a of frame) {
    const [column, row] = [Math.floor(a.x / CELL_M), Math.floor(a.z / CELL_M)];
    for (let near = 0; near < 9; near++) {
      for (const b of cells.get(keyOf(column + (near % 3) - 1, row + Math.floor(near / 3) - 1)) ?? []) {
        if (overlap(a, sizeOf(a.car), b, sizeOf(b.car))) verdict.overlaps.push(`${describe(a)} and ${describe(b)}`);
      }
    }
    cells.set(keyOf(column, row), [...(cells.get(keyOf(column, row)) ?? []), a]);
  }
}

function overlap(a: Row, sizeA: Size, b: Row, sizeB: Size): boolean {
  if (Math.abs(a.y - b.y) > SAME_LEVEL_M) return false;
  const reachM = ({ aheadX, aheadZ }: Row, { lengthM, widthM }: Size, x: number, z: number) =>
    (Math.abs(aheadX * x + aheadZ * z) * lengthM + Math.abs(aheadX * z - aheadZ * x) * widthM) / 2;
  const meetAlong = (x: number, z: number) =>
    Math.abs((b.x - a.x) * x + (b.z - a.z) * z) < reachM(a, sizeA, x, z) + reachM(b, sizeB, x, z);
  return (
    meetAlong(a.aheadX, a.aheadZ) &&
    meetAlong(-a.aheadZ, a.aheadX) &&
    meetAlong(b.aheadX, b.aheadZ) &&
    meetAlong(-b.aheadZ, b.aheadX)
  );
}
