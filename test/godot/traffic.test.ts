import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import type { Walk } from '../../src/index.ts';
import { describeWith } from '../support/needs.ts';
import { dataPath } from '../support/outside-data.ts';
import { sceneNames, scenePath } from '../support/paths.ts';
import { judgeInGodot } from './judge-run.ts';
import { useProject } from './project.ts';

const HALF_HOUR_S = 1800;
const MAPS = ['manchester-crossroads', 'perth-peanut-roundabout', 'fremantle-lane-changes'];

function driveAll(inputs: string[], traffic: { most_people: number }) {
  const { project, build, inProject } = useProject();
  const folderOf = (input: string) => basename(input).replace(/\..*/, '');
  const folders = inputs.map(folderOf);
  const runs: ReturnType<typeof judgeInGodot>[] = [];
  beforeAll(() => {
    for (const input of inputs) build(input, folderOf(input), '--textures', 'none');
    project.import();
  });

  it.each(['Jolt Physics', 'GodotPhysics3D'])('a ray meets the road all along every lane, under %s', (engine) => {
    project.configure('physics', `3d/physics_engine="${engine}"`);
    const { rays, misses } = project.probe<{ rays: number; misses: string[] }>('rays', { folders });
    expect(rays).toBeGreaterThan(10_000);
    expect(misses.slice(0, 10)).toEqual([]);
  });

  it.each(folders)('half an hour on %s has no overlap, jump or gridlock', (folder) => {
    const run = judgeInGodot(project, folder, HALF_HOUR_S, traffic);
    runs.push(run);
    expect(run.faults).toEqual([]);
    expect(run.distanceM / (run.rows / 2)).toBeGreaterThan(2);
  });

  it('cars change lanes', () => {
    expect(runs.reduce((sum, { laneChanges }) => sum + laneChanges, 0)).toBeGreaterThan(100);
  });

  if (traffic.most_people === 0) return;
  it('people cross roads', () => {
    const crossed = folders.flatMap((folder, i) => {
      const walks: Walk[] = JSON.parse(readFileSync(inProject(folder, 'lanes.json'), 'utf8')).walks;
      return walks.filter(({ id, kind }) => kind === 'crossing' && runs[i].walked.has(id));
    });
    expect(crossed.length).toBeGreaterThan(10);
  });
}

describeWith(['godot'], "Godot's traffic on the road scenes", () =>
  driveAll(sceneNames('roads').map(scenePath), { most_people: 0 }),
);

describeWith(['godot', 'data'], "Godot's traffic on real maps", () =>
  driveAll(
    MAPS.map((name) => dataPath('osm/small', `${name}.osm`)),
    { most_people: 30 },
  ),
);

describeWith(['godot', 'data'], 'a lane that runs along the edge between two tiles', () => {
  const { project, build } = useProject();

  it("is met by every ray, under Godot's own physics", () => {
    build(dataPath('osm/small/phoenix-interchange.osm'), 'town', '--textures', 'none');
    project.import();
    project.configure('physics', '3d/physics_engine="GodotPhysics3D"');
    expect(project.probe('rays', { folders: ['town'] })).toEqual({
      rays: expect.toSatisfy((count) => count > 50_000),
      misses: [],
    });
  });
});
