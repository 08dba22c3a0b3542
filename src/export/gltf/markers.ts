import type { BuiltWorld } from '../../world/built/built-world.ts';
import { placeMarkers } from '../../world/markers/place-markers.ts';
import type { GlbWriter } from './glb-writer.ts';

/** An empty node for each marker, facing -Z, all under one parent. Returns that parent, if there are any. */
export function addMarkers(glb: GlbWriter, built: BuiltWorld): number[] {
  const children = placeMarkers(built).map(({ id, x, y, z, headingRad, ...marker }) =>
    glb.add('nodes', {
      name: id,
      translation: [x, y, z],
      rotation: [0, Math.sin(-headingRad / 2), 0, Math.cos(headingRad / 2)],
      extras: { marker },
    }),
  );
  return children.length > 0 ? [glb.add('nodes', { name: 'markers', children })] : [];
}
