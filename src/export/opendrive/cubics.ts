import { lerp } from '../../core/geometry/vector.ts';
import { element } from './element.ts';

/** a + b t + c t² + d t³, where t is counted from `fromM`. It holds until the next begins. */
interface Cubic {
  fromM: number;
  a: number;
  b: number;
  c: number;
  d: number;
}

type Curve = (alongM: number) => number;

const PROBE_STEP_M = 2;
const LEAST_PROBES = 8;
const SHORTEST_M = 0.5;
/** A knot keeps this far from the end of its curve. */
export const LEAST_KNOT_GAP_M = 0.5;
/** A term that changes the value by less than this is rounding noise. */
const NOISE = 1e-7;

function valueAt({ fromM, a, b, c, d }: Cubic, alongM: number): number {
  const t = alongM - fromM;
  return a + t * (b + t * (c + t * d));
}

/** The cubic through four evenly spaced points of a curve, by forward differences. */
function cubicThrough(curve: Curve, fromM: number, toM: number): Cubic {
  const [y0, y1, y2, y3] = [0, 1, 2, 3].map((i) => curve(lerp(fromM, toM, i / 3)));
  const [first, second, third] = [y1 - y0, y2 - 2 * y1 + y0, y3 - 3 * y2 + 3 * y1 - y0];
  const terms = [y0, first - second / 2 + third / 3, (second - third) / 2, third / 6];
  const stepM = (toM - fromM) / 3;
  const [a, b, c, d] = terms.map((term, power) => (Math.abs(term) < NOISE ? 0 : term / stepM ** power));
  return { fromM, a, b, c, d };
}

function follows(cubic: Cubic, curve: Curve, fromM: number, toM: number, tolerance: number): boolean {
  const probes = Math.max(LEAST_PROBES, Math.ceil((toM - fromM) / PROBE_STEP_M));
  for (let probe = 0; probe <= probes; probe++) {
    const alongM = lerp(fromM, toM, probe / probes);
    if (Math.abs(valueAt(cubic, alongM) - curve(alongM)) > tolerance) return false;
  }
  return true;
}

/** Cubics from the first knot to the last, within `tolerance` of a curve. They are exact where it is cubic between knots. */
export function fitCubics(curve: Curve, knotsM: readonly number[], tolerance: number): Cubic[] {
  const cubics: Cubic[] = [];
  const cover = (fromM: number, toM: number) => {
    const last = cubics.at(-1);
    if (last && follows(last, curve, fromM, toM, NOISE)) return;
    const cubic = cubicThrough(curve, fromM, toM);
    if (toM - fromM < 2 * SHORTEST_M || follows(cubic, curve, fromM, toM, tolerance)) cubics.push(cubic);
    else {
      cover(fromM, (fromM + toM) / 2);
      cover((fromM + toM) / 2, toM);
    }
  };
  for (let i = 1; i < knotsM.length; i++) cover(knotsM[i - 1], knotsM[i]);
  return cubics;
}

/** OpenDRIVE's records, with distances counted from `originM`. */
export const cubicElements = (name: string, cubics: readonly Cubic[], originM: number, key: 's' | 'sOffset' = 's') =>
  cubics.map(({ fromM, ...terms }) => element(name, { [key]: fromM - originM, ...terms }));
