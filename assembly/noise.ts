import { at, dot, four, fourOfOne, mix } from './lanes';

const STEP_U: i32 = 501125321;
const STEP_V: i32 = 1136930381;
const PER_INT: f32 = 1.0 / 2147483648.0;
const UNSKEW: f32 = 0.21132486540518713;
const SIMPLEX_SCALE: f32 = 70.0 / 2147483648.0;
const CELL_SCATTER: f32 = 0.4 / 2147483648.0;

function hashOf(u: v128, v: v128): v128 {
  const bits = i32x4.mul(v128.xor(u, v), i32x4.splat(0x27d4eb2d));
  return v128.or(i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x2c1b3c6d)), i32x4.splat(1));
}

function firstDraw(hash: v128): v128 {
  return f32x4.convert_i32x4_s(hash);
}

function secondDraw(hash: v128): v128 {
  return f32x4.convert_i32x4_s(i32x4.shl(hash, 16));
}

function fade(t: v128): v128 {
  const inner = f32x4.mul(t, f32x4.sub(f32x4.mul(t, f32x4.splat(6)), f32x4.splat(15)));
  return f32x4.mul(f32x4.mul(f32x4.mul(t, t), t), f32x4.add(inner, f32x4.splat(10)));
}

/** An octave adds `value * plain + |value| * folded`. */
function accumulate(address: usize, value: v128, plain: v128, folded: v128): void {
  v128.store(address, f32x4.add(v128.load(address), dot(value, f32x4.abs(value), plain, folded)));
}

/** What turns a gradient into one of length √2, with which the noise reaches from -1 to 1. */
function scaleOf(x: v128, z: v128): v128 {
  return f32x4.div(f32x4.splat(<f32>Math.SQRT2), f32x4.sqrt(dot(x, z, x, z)));
}

/** Along a line of the lattice, each column's noise is `level + rise * dz`. This stores both, four by four. */
function fillLine(line: usize, columns: i32, cells: usize, parts: usize, v: v128): void {
  for (let column = 0; column < columns; column += 4) {
    const u = four(cells, column);
    const dx = four(parts, column);
    const west = hashOf(u, v);
    const east = hashOf(i32x4.add(u, i32x4.splat(STEP_U)), v);
    const westScale = scaleOf(firstDraw(west), secondDraw(west));
    const eastScale = scaleOf(firstDraw(east), secondDraw(east));
    const westLevel = f32x4.mul(f32x4.mul(firstDraw(west), westScale), dx);
    const eastLevel = f32x4.mul(f32x4.mul(firstDraw(east), eastScale), f32x4.sub(dx, f32x4.splat(1)));
    const share = fade(dx);
    v128.store(at(line, 2 * column), mix(westLevel, eastLevel, share));
    const rise = mix(f32x4.mul(secondDraw(west), westScale), f32x4.mul(secondDraw(east), eastScale), share);
    v128.store(at(line, 2 * column), rise, 16);
  }
}

export function perlinNoise(
  out: usize,
  columns: i32,
  rows: i32,
  octaves: i32,
  cells: usize,
  parts: usize,
  weights: usize,
  scratch: usize,
): void {
  for (let octave = 0; octave < octaves; octave++) {
    const table = octave * 2 * (columns + rows);
    const plain = fourOfOne(weights, 2 * octave);
    const folded = fourOfOne(weights, 2 * octave + 1);
    let north = scratch;
    let south = at(scratch, 2 * columns);
    let lastV = 0;
    for (let row = 0; row < rows; row++) {
      const ofRow = table + 2 * columns + rows + row;
      const v = load<i32>(at(cells, ofRow));
      if (row === 0 || v !== lastV) {
        const spare = north;
        north = south;
        south = spare;
        if (row === 0 || v !== lastV + STEP_V) {
          fillLine(north, columns, at(cells, table), at(parts, table), i32x4.splat(v));
        }
        fillLine(south, columns, at(cells, table), at(parts, table), i32x4.splat(v + STEP_V));
        lastV = v;
      }
      const dz = fourOfOne(parts, ofRow);
      const back = f32x4.sub(dz, f32x4.splat(1));
      const share = fade(dz);
      const end = at(out, (row + 1) * columns);
      for (let address = at(out, row * columns), step: usize = 0; address < end; address += 16, step += 32) {
        const above = f32x4.add(v128.load(north + step), f32x4.mul(v128.load(north + step, 16), dz));
        const below = f32x4.add(v128.load(south + step), f32x4.mul(v128.load(south + step, 16), back));
        accumulate(address, mix(above, below, share), plain, folded);
      }
    }
  }
}

function corner(u: v128, v: v128, x: v128, z: v128): v128 {
  const near = f32x4.pmax(f32x4.sub(f32x4.splat(0.5), dot(x, z, x, z)), f32x4.splat(0));
  const square = f32x4.mul(near, near);
  const hash = hashOf(u, v);
  return f32x4.mul(f32x4.mul(square, square), dot(firstDraw(hash), secondDraw(hash), x, z));
}

function simplexAt(u: v128, v: v128, du: v128, dv: v128): v128 {
  const one = f32x4.splat(1);
  const unskew = f32x4.splat(UNSKEW);
  const back = f32x4.mul(f32x4.add(du, dv), unskew);
  const x = f32x4.sub(du, back);
  const z = f32x4.sub(dv, back);
  const isEast = f32x4.gt(x, z);
  const second = corner(
    i32x4.add(u, v128.and(i32x4.splat(STEP_U), isEast)),
    i32x4.add(v, v128.andnot(i32x4.splat(STEP_V), isEast)),
    f32x4.add(f32x4.sub(x, v128.and(one, isEast)), unskew),
    f32x4.add(f32x4.sub(z, v128.andnot(one, isEast)), unskew),
  );
  const across = f32x4.sub(f32x4.add(unskew, unskew), one);
  const third = corner(
    i32x4.add(u, i32x4.splat(STEP_U)),
    i32x4.add(v, i32x4.splat(STEP_V)),
    f32x4.add(x, across),
    f32x4.add(z, across),
  );
  return f32x4.mul(f32x4.add(f32x4.add(corner(u, v, x, z), second), third), f32x4.splat(SIMPLEX_SCALE));
}

function cellAt(u: v128, v: v128, du: v128, dv: v128, measure: i32): v128 {
  const one = f32x4.splat(1);
  let nearest = f32x4.splat(9);
  let next = nearest;
  let owner = i32x4.splat(0);
  for (let j = -1; j <= 1; j++) {
    for (let i = -1; i <= 1; i++) {
      const hash = hashOf(i32x4.add(u, i32x4.splat(i * STEP_U)), i32x4.add(v, i32x4.splat(j * STEP_V)));
      const x = f32x4.add(
        f32x4.sub(f32x4.splat(<f32>i + 0.5), du),
        f32x4.mul(firstDraw(hash), f32x4.splat(CELL_SCATTER)),
      );
      const z = f32x4.add(
        f32x4.sub(f32x4.splat(<f32>j + 0.5), dv),
        f32x4.mul(secondDraw(hash), f32x4.splat(CELL_SCATTER)),
      );
      const square = dot(x, z, x, z);
      next = f32x4.pmin(next, f32x4.pmax(nearest, square));
      owner = v128.bitselect(hash, owner, f32x4.lt(square, nearest));
      nearest = f32x4.pmin(nearest, square);
    }
  }
  if (measure === 2) return f32x4.mul(firstDraw(i32x4.shl(owner, 8)), f32x4.splat(PER_INT));
  const length = measure === 0 ? f32x4.sqrt(nearest) : f32x4.sub(f32x4.sqrt(next), f32x4.sqrt(nearest));
  return f32x4.pmin(f32x4.sub(f32x4.add(length, length), one), one);
}

/** Adds the octaves of a noise whose lattice is turned. A `measure` below 0 means simplex noise. */
function turnedNoise(
  out: usize,
  columns: i32,
  rows: i32,
  octaves: i32,
  cells: usize,
  parts: usize,
  weights: usize,
  measure: i32,
): void {
  const one = f32x4.splat(1);
  for (let octave = 0; octave < octaves; octave++) {
    const table = octave * 2 * (columns + rows);
    const plain = fourOfOne(weights, 2 * octave);
    const folded = fourOfOne(weights, 2 * octave + 1);
    for (let row = 0; row < rows; row++) {
      const ofRow = table + 2 * columns + row;
      const rowU = fourOfOne(cells, ofRow);
      const rowV = fourOfOne(cells, ofRow + rows);
      const rowDu = fourOfOne(parts, ofRow);
      const rowDv = fourOfOne(parts, ofRow + rows);
      for (let column = 0; column < columns; column += 4) {
        const sumU = f32x4.add(four(parts, table + column), rowDu);
        const sumV = f32x4.add(four(parts, table + columns + column), rowDv);
        const carryU = f32x4.ge(sumU, one);
        const carryV = f32x4.ge(sumV, one);
        const u = i32x4.add(i32x4.add(four(cells, table + column), rowU), v128.and(carryU, i32x4.splat(STEP_U)));
        const v = i32x4.add(
          i32x4.add(four(cells, table + columns + column), rowV),
          v128.and(carryV, i32x4.splat(STEP_V)),
        );
        const du = f32x4.sub(sumU, v128.and(carryU, one));
        const dv = f32x4.sub(sumV, v128.and(carryV, one));
        const value = measure < 0 ? simplexAt(u, v, du, dv) : cellAt(u, v, du, dv, measure);
        accumulate(at(out, row * columns + column), value, plain, folded);
      }
    }
  }
}

export function simplexNoise(
  out: usize,
  columns: i32,
  rows: i32,
  octaves: i32,
  cells: usize,
  parts: usize,
  weights: usize,
): void {
  inline.always(turnedNoise(out, columns, rows, octaves, cells, parts, weights, -1));
}

export function cellNoise(
  out: usize,
  columns: i32,
  rows: i32,
  octaves: i32,
  cells: usize,
  parts: usize,
  weights: usize,
  measure: i32,
): void {
  turnedNoise(out, columns, rows, octaves, cells, parts, weights, measure);
}
