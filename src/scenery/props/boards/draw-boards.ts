// Signs and signal masts differ from each other, so they are merged into one mesh and not instanced.

import { TintedMeshBuilder } from '../../../core/geometry/tinted-mesh-builder.ts';
import { DEG, type Pose, planOf, rightOf, shifted, TURN, type Vec3 } from '../../../core/geometry/vector.ts';
import { linearColor } from '../../../world/built/color.ts';
import type { MeshPart, PropInstance, SignPost } from '../../../world/built/mesh.ts';
import { cellOfLetter, cellOfPicture, type SignCell, type SignPicture } from '../../materials/signs.ts';
import { SIGNAL_LAMPS } from '../models/index.ts';

/** What a sign says. Sides are as its reader sees them: -1 is left. */
export type Board = { road: string; style: 'eu' | 'us' } & (
  | { kind: 'speed'; limit: number }
  | { kind: 'one-way' | 'no-entry' | 'level-crossing' }
  | { kind: 'name'; text: string }
  | { kind: 'exit'; lines: string[]; side: number }
  /** A head hangs over the line through each of these places. */
  | { kind: 'mast'; lanes: Vec3[] }
);

const INK = { white: '#f2f2ee', black: '#17181a', blue: '#14509e', green: '#0d6a45', red: '#c41e1c', steel: '#7d8488' };
const LAYER_M = 0.008;
const LETTER_PITCH = 0.6;
const FOOT_M = -0.3;
/** The radius of a pole that gives way to a car, and how far the signs on it reach. */
const LIGHT_POLE_M = 0.035;
const SIGN_REACH_M = 0.7;
/** The middle of a head on a mast lies this high over the foot of the mast. */
const MAST = { headM: 5.9, radiusM: 0.13 };
export const EXIT_WIDTH_M = 3.4;

/** Draws in the plane of one sign, in metres to the reader's right and up from its foot. */
class Easel {
  readonly #mesh: TintedMeshBuilder;
  readonly #pose: Pose;
  readonly #footY: number;
  readonly posts: SignPost[] = [];

  constructor(mesh: TintedMeshBuilder, { at, headingRad }: PropInstance) {
    [this.#mesh, this.#pose, this.#footY] = [mesh, { ...planOf(at), headingRad }, at[1]];
  }

  #vertex(rightM: number, upM: number, outM: number, u: number, v: number): number {
    const { x, z } = shifted(this.#pose, outM, -rightM);
    return this.#mesh.vertex(x, this.#footY + upM, z, u, v);
  }

  /** A negative `layer` faces backward. */
  #quad(cell: SignCell, color: string, [rightM, upM, widthM, heightM]: number[], layer: number, turnRad = 0): void {
    this.#mesh.tint = linearColor(color);
    const [sin, cos, facing] = [Math.sin(turnRad), Math.cos(turnRad), Math.sign(layer)];
    const [a, b, c, d] = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([x, y]) => {
      const [dx, dy] = [(facing * x * widthM) / 2, (y * heightM) / 2];
      const outM = 0.045 + layer * LAYER_M;
      return this.#vertex(
        rightM + dx * cos - dy * sin,
        upM + dx * sin + dy * cos,
        outM,
        cell[x < 0 ? 0 : 2],
        cell[y < 0 ? 3 : 1],
      );
    });
    this.#mesh.quad(a, b, c, d);
  }

  /** `place` is the middle, the width and the height. The first layer gets a back. */
  picture(name: SignPicture, color: string, place: number[], layer = 1, turnRad = 0): void {
    this.#quad(name === 'plain' ? PLAIN : cellOfPicture(name), color, place, layer, turnRad);
    if (layer === 1) this.#quad(name === 'plain' ? PLAIN : cellOfPicture('disc'), INK.steel, place, -1, turnRad);
  }

  /** Letters are narrowed where the text would be wider than `widthM`. */
  text(text: string, color: string, [rightM, upM, widthM, heightM]: number[], layer = 3): void {
    const pitchM = Math.min(LETTER_PITCH * heightM, widthM / text.length);
    for (const [i, letter] of [...text].entries()) {
      const cell = cellOfLetter(letter);
      if (cell)
        this.#quad(cell, color, [rightM + (i - (text.length - 1) / 2) * pitchM, upM, pitchM * 1.08, heightM], layer);
    }
  }

  /** A tube through knots of metres right, metres up and radius. */
  tube(knots: number[][], sides = 4): void {
    this.#mesh.tint = linearColor(INK.steel);
    const isUpright = knots[0][0] === knots[1][0];
    const way = isUpright ? 1 : -Math.sign(knots[1][0] - knots[0][0]);
    const rings = knots.map(([rightM, upM, radiusM]) =>
      Array.from({ length: sides }, (_, i) => {
        const [acrossM, outM] = [Math.cos((TURN * i) / sides) * radiusM * way, -Math.sin((TURN * i) / sides) * radiusM];
        return this.#vertex(
          rightM + (isUpright ? acrossM : 0),
          upM + (isUpright ? 0 : acrossM),
          outM,
          PLAIN[0],
          PLAIN[1],
        );
      }),
    );
    for (let i = 1; i < rings.length; i++) {
      for (let k = 0; k < sides; k++)
        this.#mesh.quad(rings[i - 1][k], rings[i - 1][(k + 1) % sides], rings[i][(k + 1) % sides], rings[i][k]);
    }
  }

  pole(heightM: number, rightM = 0, radiusM = LIGHT_POLE_M): void {
    const { x, z } = shifted(this.#pose, 0, -rightM);
    this.posts.push({ at: [x, this.#footY, z], radiusM, ...(radiusM === LIGHT_POLE_M && { reachM: SIGN_REACH_M }) });
    this.tube(
      [
        [rightM, FOOT_M, radiusM],
        [rightM, heightM, radiusM],
      ],
      radiusM > 0.1 ? 8 : 4,
    );
  }
}

/** One texel in the middle of the plain picture, which no smaller copy of the texture blurs. */
const PLAIN = (([left, top, right, bottom]): SignCell => {
  const [u, v] = [(left + right) / 2, (top + bottom) / 2];
  return [u, v, u, v];
})(cellOfPicture('plain'));

function drawSpeed(easel: Easel, limit: number, isUs: boolean): void {
  easel.pole(2.8);
  if (!isUs) {
    easel.picture('ring', '#ffffff', [0, 2.55, 0.68, 0.68]);
    easel.text(`${limit}`, INK.black, [0, 2.55, 0.44, 0.34], 2);
    return;
  }
  easel.picture('plain', INK.white, [0, 2.55, 0.6, 0.76]);
  easel.text('SPEED', INK.black, [0, 2.82, 0.5, 0.15]);
  easel.text('LIMIT', INK.black, [0, 2.67, 0.5, 0.15]);
  easel.text(`${limit}`, INK.black, [0, 2.39, 0.54, 0.38]);
}

function drawExit(easel: Easel, lines: readonly string[], side: number, isUs: boolean): void {
  const [lineM, lowM] = [0.5, 2.3];
  const heightM = lineM * (lines.length + 1.6);
  for (const rightM of [-1, 1]) easel.pole(lowM + heightM, rightM, 0.05);
  easel.picture('plain', INK.white, [0, lowM + heightM / 2, EXIT_WIDTH_M, heightM]);
  easel.picture('plain', isUs ? INK.green : INK.blue, [0, lowM + heightM / 2, EXIT_WIDTH_M - 0.1, heightM - 0.1], 3);
  for (const [i, line] of lines.entries())
    easel.text(line, INK.white, [0, lowM + heightM - (i + 0.8) * lineM, EXIT_WIDTH_M - 0.3, 0.42], 5);
  easel.picture('arrow', INK.white, [side * 1.1, lowM + 0.42, 0.6, 0.6], 5, -side * 45 * DEG);
}

function drawBoard(easel: Easel, board: Exclude<Board, { kind: 'mast' }>): void {
  const isUs = board.style === 'us';
  if (board.kind === 'speed') drawSpeed(easel, board.limit, isUs);
  else if (board.kind === 'exit') drawExit(easel, board.lines, board.side, isUs);
  else easel.pole(2.8);
  if (board.kind === 'no-entry') {
    if (isUs) easel.picture('plain', INK.white, [0, 2.55, 0.72, 0.72]);
    easel.picture('no-entry', '#ffffff', [0, 2.55, 0.68, 0.68], isUs ? 2 : 1);
  } else if (board.kind === 'one-way') {
    easel.picture('plain', isUs ? INK.white : INK.blue, [0, 2.55, isUs ? 0.46 : 0.5, 0.62]);
    easel.picture('arrow', isUs ? INK.black : INK.white, isUs ? [0, 2.42, 0.34, 0.3] : [0, 2.55, 0.42, 0.54], 2);
    for (const [i, word] of isUs ? ['ONE', 'WAY'].entries() : [])
      easel.text(word, INK.black, [0, 2.77 - 0.14 * i, 0.4, 0.15]);
  } else if (board.kind === 'level-crossing') {
    for (const turnRad of [-35 * DEG, 35 * DEG]) {
      easel.picture('plain', isUs ? INK.white : INK.red, [0, 2.6, 1.2, 0.2], 1, turnRad);
      easel.picture('plain', INK.white, [0, 2.6, 0.8, 0.2], 2, turnRad);
    }
  } else if (board.kind === 'name') {
    const widthM = Math.min(1.3, 0.1 + 0.085 * board.text.length);
    easel.picture('plain', isUs ? INK.green : INK.white, [0, 2.7, widthM, 0.22]);
    easel.text(board.text, isUs ? INK.white : INK.black, [0, 2.7, widthM - 0.06, 0.17], 2);
  }
}

/** Gives the heads that hang from it. */
function drawMast(easel: Easel, lanes: readonly Vec3[], { at, headingRad }: PropInstance): PropInstance[] {
  const pose = { ...planOf(at), headingRad };
  const offsetsM = lanes.map((lane) => rightOf(pose, planOf(lane)));
  const farthestM = offsetsM.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  easel.pole(MAST.headM + 0.5, 0, MAST.radiusM);
  easel.tube(
    [
      [0, MAST.headM - 0.3, 0.1],
      [-farthestM / 2, MAST.headM, 0.08],
      [-farthestM - 0.3 * Math.sign(farthestM), MAST.headM, 0.05],
    ],
    6,
  );
  return offsetsM.map((rightM) => {
    const { x, z } = shifted(pose, 0, rightM);
    return { at: [x, at[1] + MAST.headM - SIGNAL_LAMPS.amber[1], z], headingRad, scale: 1 };
  });
}

/** The meshes of boards that have found their places, as one part, and the signal heads on them. */
export function drawBoards(placed: readonly { board: Board; instance: PropInstance }[]) {
  if (placed.length === 0) return { parts: [], heads: [] };
  const [mesh, heads] = [new TintedMeshBuilder(), [] as PropInstance[]];
  const posts: SignPost[] = [];
  for (const { board, instance } of placed) {
    const easel = new Easel(mesh, instance);
    if (board.kind === 'mast') heads.push(...drawMast(easel, board.lanes, instance));
    else drawBoard(easel, board);
    posts.push(...easel.posts);
  }
  const owner = { kind: 'sign', id: placed[0].board.road } as const;
  const parts: MeshPart[] = [{ owner, surface: 'prop', material: 'signs', solid: false, posts, ...mesh.finish() }];
  return { parts, heads };
}
