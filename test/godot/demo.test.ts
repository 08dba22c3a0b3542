import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { ROOT } from '../support/paths.ts';
import { useProject } from './project.ts';

describeWith(['godot', 'data'], 'the demo on a real map', () => {
  const { project, build } = useProject(join(ROOT, 'examples/godot-delivery'));
  beforeAll(() => {
    build(dataPath('osm/small/london-borough.osm'), 'town', '--textures', 'none');
    project.import();
  });

  it.each([
    ['Jolt Physics', /^Jolt/],
    ['GodotPhysics3D', /^Godot/],
  ])('its car keeps to its route among the traffic, and delivers, under %s', (engine, server) => {
    project.configure('physics', `3d/physics_engine="${engine}"`);
    const found = project.probe<Record<string, number>>('drive', { seconds: 400 });
    expect(found).toMatchObject({ isDelivered: true, physics: expect.stringMatching(server) });
    expect(found.routeM).toBeGreaterThan(300);
    expect(found.cars).toBeGreaterThan(20);
    expect(found.strayM).toBeLessThan(1.5);
    expect(found.offHeightM).toBeLessThan(0.25);
  });
});
