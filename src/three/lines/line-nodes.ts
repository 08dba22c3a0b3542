import {
  attribute,
  cameraProjectionMatrix,
  Discard,
  dFdx,
  Fn,
  float,
  materialOpacity,
  materialReference,
  max,
  min,
  mix,
  modelViewMatrix,
  positionGeometry,
  varying,
  vec2,
  vec3,
  vec4,
  viewportUV,
} from 'three/tsl';
import { type Node, type NodeBuilder, NodeMaterial } from 'three/webgpu';
import { once } from '../../core/collections/memoized.ts';

// Everything is worked out on the picture plane, one metre in front of the camera. There each point of a line is a
// disc (x, y, radius), and a segment is what its disc sweeps. The quads only have to cover that. A pixel is drawn by
// the segment that it lies deepest in, of this one and its two neighbours, so a see-through line has no dark joins.
// line-glsl.ts is the same shader for WebGLRenderer: change both together.

type Vec2Node = Node<'vec2'>;
type Vec3Node = Node<'vec3'>;

/** The quads are this much larger than the line, to leave room for its smoothed edge. */
const PADDING = 1.5;
/** Two segments reach a pixel equally at a shared end. Within this, the earlier one draws it. */
const TIE = 1e-3;
const TINY = 1e-12;
/** A colour so bright that the fog's own is lost beside it, so that the result measures how much light gets through. */
const FOG_PROBE = 1e4;

/** Half the width, half the least width per metre, the softness, and 1 if additive. */
const shape = () => materialReference('lineShape', 'vec4') as unknown as Node<'vec4'>;
/** The near plane's distance, and 1 for a perspective camera. */
const lens = () => materialReference('lineLens', 'vec4') as unknown as Node<'vec4'>;

/** From the viewport, as -1 to 1, to the picture plane: a scale and a shift. */
const plane = () => materialReference('linePlane', 'vec4') as unknown as Node<'vec4'>;

/** `select` with no branch, so that what is worked out for one side may be used again outside it. Both must be finite. */
function either<V extends Vec2Node | Vec3Node | Node<'vec4'>>(condition: Node<'bool'>, ifSo: V, ifNot: V): V {
  const flag = float(condition);
  return (ifSo as Vec3Node).mul(flag).add((ifNot as Vec3Node).mul(flag.oneMinus())) as unknown as V;
}

/** The nodes are shared by all batches, so that they share one compiled shader too. */
export const lineNodes = once(() => {
  const { x: halfWidthM, y: leastRadius, z: softness, w: additive } = shape();
  const { x: nearM, y: perspective } = lens();
  const depthScale = (view: Vec3Node) => max(view.z.negate().mul(perspective).add(perspective.oneMinus()), TINY);
  const toView = (point: Vec3Node) => modelViewMatrix.mul(vec4(point, 1)).xyz;
  const behind = (view: Vec3Node) => view.z.negate().lessThan(nearM);
  const cut = (view: Vec3Node, other: Vec3Node) =>
    either(
      behind(view).and(behind(other).not()),
      mix(view, other, nearM.add(view.z).div(max(view.z.sub(other.z), TINY))),
      view,
    );
  const disc = (view: Vec3Node) => vec3(view.xy, halfWidthM).div(depthScale(view));
  const [lineBefore, lineStart, lineEnd, lineAfter] = ['Before', 'Start', 'End', 'After'].map((name) =>
    attribute<'vec3'>(`line${name}`, 'vec3'),
  );
  const [startView, endView] = [toView(lineStart), toView(lineEnd)];
  const [start, end] = [cut(startView, endView), cut(endView, startView)];
  /** A negative radius stands for no neighbour. */
  const neighbour = (point: Vec3Node, joint: Vec3Node, jointView: Vec3Node) =>
    either(point.distance(joint).equal(0).or(behind(jointView)), vec3(0, 0, -1), disc(cut(toView(point), jointView)));

  const nearer = either(start.z.greaterThan(end.z), start, end);
  const farther = either(start.z.greaterThan(end.z), end, start);
  const corner = cornerOf(disc(nearer), disc(farther), leastRadius);
  // The line lies at the front of the tube that it stands for, so that one just above the ground is not half buried.
  const depthOf = mix(nearer.z, farther.z, positionGeometry.y.sub(1).saturate());
  const front = vec3(0, 0, min(nearM.negate(), depthOf.add(halfWidthM)));
  const view = vec3(corner.mul(depthScale(front)), front.z);
  const unseen = behind(startView).and(behind(endView));

  const opacityNode = Fn(() => {
    const [before, a, b, after] = [
      neighbour(lineBefore, lineStart, startView),
      disc(start),
      disc(end),
      neighbour(lineAfter, lineEnd, endView),
    ].map((node) => varying(node).setInterpolation('flat') as unknown as Vec3Node);
    // The place is taken from the pixel itself. An interpolated one differs between two segments, which would speckle a
    // join.
    const { xy: scale, zw: shift } = plane();
    const at = viewportUV.flipY().mul(2).sub(1).mul(scale).add(shift).toVar();
    const own = reach(at, a, b, leastRadius).toVar();
    const blur = min(1, dFdx(at).length().div(own.y)).toVar();
    Discard(before.z.greaterThanEqual(0).and(reach(at, before, a, leastRadius).x.lessThanEqual(own.x.add(TIE))));
    Discard(after.z.greaterThanEqual(0).and(reach(at, b, after, leastRadius).x.lessThan(own.x.sub(TIE))));
    return materialOpacity.mul(blur.div(2).add(1).sub(own.x).div(softness.add(blur)).saturate());
  })();

  return {
    vertexNode: either(unseen, vec4(2, 2, 2, 1), cameraProjectionMatrix.mul(vec4(view, 1))),
    opacityNode,
    /** Fog dims added light. Mixed toward the fog's colour, as other things are, far lines would glow. */
    setupFog(this: NodeMaterial, builder: NodeBuilder, color: Node<'vec4'>) {
      const own = color.toVar();
      const probe = vec4(mix(own.rgb, vec3(FOG_PROBE), additive), own.a);
      const fogged = NodeMaterial.prototype.setupFog.call(this, builder, probe) as Node<'vec4'>;
      return vec4(fogged.rgb.mul(mix(vec3(1), own.rgb.div(FOG_PROBE), additive)), own.a);
    },
  };
});

/** This vertex's corner of the quads round two discs. Rows 0 and 1 box the nearer disc, and row 2 passes the farther. */
function cornerOf(nearer: Vec3Node, farther: Vec3Node, leastRadius: Node<'float'>): Vec2Node {
  const { x: side, y: row } = positionGeometry;
  const span = farther.xy.sub(nearer.xy);
  const along = either(span.length().greaterThan(1e-9), span.div(max(span.length(), TINY)), vec2(1, 0));
  const [nearRadius, farRadius] = [nearer, farther].map(({ z }) => max(z, leastRadius).mul(PADDING));
  const last = row.sub(1).saturate();
  const ahead = mix(row.mul(2).sub(1).mul(nearRadius), max(nearRadius, span.length().add(farRadius)), last);
  const aside = side.mul(mix(nearRadius, farRadius, last));
  return nearer.xy.add(along.mul(ahead)).add(vec2(along.y.negate(), along.x).mul(aside));
}

/** How far out a point lies in the segment between two discs, with 1 at its edge; and the segment's radius there. */
function reach(at: Vec2Node, a: Vec3Node, b: Vec3Node, leastRadius: Node<'float'>): Vec2Node {
  const span = b.xy.sub(a.xy);
  const offset = at.sub(a.xy);
  const square = max(span.dot(span), 1e-20);
  const share = offset.dot(span).div(square);
  const aside = offset.sub(span.mul(share));
  const radiusAt = (t: Node<'float'>) => max(mix(a.z, b.z, t), TINY);
  // Distance over radius is least a little toward the larger disc.
  const onCone = share
    .add(
      b.z
        .sub(a.z)
        .mul(aside.dot(aside))
        .div(square.mul(radiusAt(share))),
    )
    .saturate();
  const cone = vec2(offset.sub(span.mul(onCone)).length().div(radiusAt(onCone)), radiusAt(onCone));
  const least = vec2(
    offset
      .sub(span.mul(share.saturate()))
      .length()
      .div(max(leastRadius, float(TINY))),
    leastRadius,
  );
  return either(cone.x.lessThan(least.x), cone, least);
}
