import type { MeshBasicMaterial, Vector4 } from 'three/webgpu';

// The same shader as line-nodes.ts, which explains it, for WebGLRenderer.

const SHARED = /* glsl */ `
uniform vec4 lineShape, lineLens, linePlane, lineViewport;
flat varying vec3 vBefore, vStart, vEnd, vAfter;
float depthScale(vec3 view) { return mix(1.0, -view.z, lineLens.y); }
`;

const VERTEX_FUNCTIONS = /* glsl */ `
attribute vec3 lineBefore, lineStart, lineEnd, lineAfter;
vec3 toView(vec3 point) { return (modelViewMatrix * vec4(point, 1.0)).xyz; }
bool behind(vec3 view) { return -view.z < lineLens.x; }
vec3 cut(vec3 view, vec3 other) {
  return behind(view) && !behind(other) ? mix(view, other, (lineLens.x + view.z) / (view.z - other.z)) : view;
}
vec3 disc(vec3 view) { return vec3(view.xy, lineShape.x) / depthScale(view); }
vec3 neighbour(vec3 point, vec3 joint) {
  return point == joint || behind(toView(joint)) ? vec3(0.0, 0.0, -1.0) : disc(cut(toView(point), toView(joint)));
}
`;

const VERTEX = /* glsl */ `
vec3 start = cut(toView(lineStart), toView(lineEnd));
vec3 end = cut(toView(lineEnd), toView(lineStart));
vBefore = neighbour(lineBefore, lineStart);
vStart = disc(start);
vEnd = disc(end);
vAfter = neighbour(lineAfter, lineEnd);
vec3 nearer = start.z > end.z ? start : end;
vec3 farther = start.z > end.z ? end : start;
vec2 span = disc(farther).xy - disc(nearer).xy;
vec2 along = length(span) > 1e-9 ? normalize(span) : vec2(1.0, 0.0);
float nearRadius = 1.5 * max(disc(nearer).z, lineShape.y);
float farRadius = 1.5 * max(disc(farther).z, lineShape.y);
bool last = position.y > 1.5;
float ahead = last ? max(nearRadius, length(span) + farRadius) : (2.0 * position.y - 1.0) * nearRadius;
vec2 corner = disc(nearer).xy + along * ahead + vec2(-along.y, along.x) * position.x * (last ? farRadius : nearRadius);
vec3 front = vec3(0.0, 0.0, min(-lineLens.x, (last ? farther.z : nearer.z) + lineShape.x));
vec4 mvPosition = vec4(corner * depthScale(front), front.z, 1.0);
gl_Position = behind(toView(lineStart)) && behind(toView(lineEnd)) ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * mvPosition;
`;

const FRAGMENT_FUNCTIONS = /* glsl */ `
vec2 reach(vec2 at, vec3 a, vec3 b) {
  vec2 span = b.xy - a.xy;
  vec2 offset = at - a.xy;
  float square = max(dot(span, span), 1e-20);
  float share = dot(offset, span) / square;
  vec2 aside = offset - share * span;
  float lean = (b.z - a.z) * dot(aside, aside) / (square * max(mix(a.z, b.z, share), 1e-12));
  float onCone = clamp(share + lean, 0.0, 1.0);
  float radius = max(mix(a.z, b.z, onCone), 1e-12);
  vec2 cone = vec2(length(offset - onCone * span) / radius, radius);
  vec2 least = vec2(length(offset - clamp(share, 0.0, 1.0) * span) / max(lineShape.y, 1e-12), lineShape.y);
  return cone.x < least.x ? cone : least;
}
`;

const COVERAGE = /* glsl */ `
vec2 at = (2.0 * (gl_FragCoord.xy - lineViewport.xy) / lineViewport.zw - 1.0) * linePlane.xy + linePlane.zw;
vec2 own = reach(at, vStart, vEnd);
float blur = min(1.0, length(dFdx(at)) / own.y);
if (vBefore.z >= 0.0 && reach(at, vBefore, vStart).x <= own.x + 1e-3) discard;
if (vAfter.z >= 0.0 && reach(at, vEnd, vAfter).x < own.x - 1e-3) discard;
diffuseColor.a *= clamp((1.0 + blur / 2.0 - own.x) / (lineShape.z + blur), 0.0, 1.0);
`;

const FOG = /* glsl */ `
vec3 unfogged = gl_FragColor.rgb;
#include <fog_fragment>
#ifdef USE_FOG
gl_FragColor.rgb = mix(gl_FragColor.rgb, unfogged * (1.0 - fogFactor), lineShape.w);
#endif
`;

export function withLineGlsl(material: MeshBasicMaterial, uniforms: Record<string, Vector4>): void {
  material.onBeforeCompile = (shader) => {
    for (const [name, value] of Object.entries(uniforms)) shader.uniforms[name] = { value };
    shader.vertexShader = SHARED + VERTEX_FUNCTIONS + shader.vertexShader.replace('#include <project_vertex>', VERTEX);
    shader.fragmentShader =
      SHARED +
      FRAGMENT_FUNCTIONS +
      shader.fragmentShader.replace('#include <alphatest_fragment>', COVERAGE).replace('#include <fog_fragment>', FOG);
  };
}
