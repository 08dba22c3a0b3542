import { attribute, Fn, float, If, int, ivec2, Loop, max, min, smoothstep, texture, vec2, vec3, vec4 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import { BAND_M, BAND_MARGIN_M, ENTRY_KINDS, TABLE_WIDTH } from '../roads/paint/paint-table.ts';

/** The distance from a lane's middle to each wheel, and how far a track spreads from there. */
const WHEEL_M = 0.8;
const TRACK_SPREAD_M = 0.6;
/** Junctions have no tyre tracks, so a road's tracks fade out over this distance toward its ends. */
const TRACK_FADE_M = 9;
const TINY = 1e-7;

/** The share of a pixel that lies inside one edge. `stepX` and `stepY` are how far paint space moves per pixel. */
const insideEdge = Fn(
  ([tail, head, stepX, stepY]: Node<'vec2'>[]) => {
    const inward = vec2(tail.y.sub(head.y), head.x.sub(tail.x));
    const pixel = vec2(inward.dot(stepX), inward.dot(stepY)).length();
    // An edge of no length, as a triangle has, leaves everything inside.
    return inward.dot(tail).negate().add(TINY).div(max(pixel, TINY)).add(0.5).saturate();
  },
  { tail: 'vec2', head: 'vec2', stepX: 'vec2', stepY: 'vec2', return: 'float' },
);

/**
 * The share of a pixel at the origin that a convex outline covers. Opposite edges are taken together, as a strip: a
 * line that is thinner than a pixel then fades, and two patches that share an edge add up to one.
 */
function coverage(first: Node<'vec4'>, second: Node<'vec4'>, stepX: Node<'vec2'>, stepY: Node<'vec2'>) {
  const corners = [first.xy, first.zw, second.xy, second.zw];
  const [a, b, c, d] = corners.map((corner, i) => insideEdge(corner, corners[(i + 1) % 4], stepX, stepY));
  return a.add(c).sub(1).saturate().mul(b.add(d).sub(1).saturate());
}

/**
 * What covers this pixel: white, yellow and red paint, and tyre tracks, each from 0 to 1. It reads the table in the
 * drawn mesh's `userData.paintTable`, so that all meshes share one material; `blank` is a table with nothing in it.
 */
export function paintCoverage(blank: Texture): Node<'vec4'> {
  const table = texture(blank);
  const texel = (index: Node<'int'>) =>
    table
      .load(ivec2(index.mod(TABLE_WIDTH), index.div(TABLE_WIDTH)))
      .onObjectUpdate(({ object }) => object?.userData.paintTable ?? blank);

  return Fn(() => {
    const paint = attribute('paint', 'vec3');
    const at = paint.xy.toVar();
    const withinBand = (step: Node<'vec2'>) => vec2(step.x, step.y.clamp(-2 * BAND_MARGIN_M, 2 * BAND_MARGIN_M));
    const stepX = withinBand(at.dFdx()).toVar();
    const stepY = withinBand(at.dFdy()).toVar();
    const reachU = vec2(stepX.x, stepY.x).length().toVar();
    const headerAt = int(paint.z.add(0.5)).toVar();
    const header = texel(headerAt).toVar();
    const colors = vec3(0).toVar();
    const tracks = float(0).toVar();

    If(header.y.greaterThan(0), () => {
      const bandIndex = int(at.y.sub(header.x).div(BAND_M).clamp(0, header.y.sub(1)));
      const band = texel(headerAt.add(1).add(bandIndex)).toVar();
      Loop({ start: int(band.x), end: int(band.x.add(band.y)) }, ({ i }) => {
        const entry = texel(i).toVar();
        const acrossM = at.x.sub(entry.x).abs().toVar();
        If(entry.w.equal(ENTRY_KINDS.lane), () => {
          tracks.addAssign(smoothstep(0, TRACK_SPREAD_M, acrossM.sub(WHEEL_M).abs()).oneMinus());
        }).ElseIf(acrossM.lessThan(entry.y.add(reachU)), () => {
          const first = texel(int(entry.z)).sub(vec4(at, at)).toVar();
          const second = texel(int(entry.z).add(1)).sub(vec4(at, at)).toVar();
          const channel = vec3(ENTRY_KINDS.white, ENTRY_KINDS.yellow, ENTRY_KINDS.red).sub(entry.w).abs().oneMinus();
          colors.addAssign(channel.saturate().mul(coverage(first, second, stepX, stepY)));
        });
      });
    });
    const toEndM = min(at.y.sub(header.z), header.w.sub(at.y));
    return vec4(colors, tracks.mul(smoothstep(0, TRACK_FADE_M, toEndM))).saturate();
  })();
}
