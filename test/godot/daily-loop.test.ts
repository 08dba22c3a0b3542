import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildEditor } from '../../scripts/build-editor.ts';
import { foundIn } from '../support/godot.ts';
import { describeWith } from '../support/needs.ts';
import { useProject } from './project.ts';

/** Two streets, far enough apart to lie in tiles of their own. */
function saveWorld(file: string, { southM = 100, profile = 'plain', hasFar = true } = {}): string {
  const nodes = { a: { x: 40, z: 100 }, b: { x: 200, z: southM }, c: { x: -200, z: -100 }, d: { x: -60, z: -100 } };
  const roads = { near: { from: 'a', to: 'b', profile }, ...(hasFar && { far: { from: 'c', to: 'd' } }) };
  writeFileSync(file, JSON.stringify({ version: 1, nodes: hasFar ? nodes : { a: nodes.a, b: nodes.b }, roads }));
  return file;
}

describe('building again into a Godot project', () => {
  const { cli, build, tryBuild, inProject } = useProject();
  const input = join(cli.folder, 'world.json');
  const stampsIn = (folder: string) =>
    readdirSync(inProject(folder), { recursive: true, encoding: 'utf8' })
      .filter((name) => statSync(inProject(folder, name)).isFile())
      .map((name) => `${name} ${statSync(inProject(folder, name)).mtimeMs}`);

  it.each([[[]], [['--split']]])(
    'writes only the tiles that changed, and takes away those that are gone, with %j',
    (flags) => {
      const folder = `town${flags.length}`;
      build(saveWorld(input), folder, ...flags);
      const [before, addon] = [stampsIn(`${folder}/scene`), stampsIn('addons')];
      build(saveWorld(input, { southM: 130 }), folder, ...flags);
      const changed = stampsIn(`${folder}/scene`).filter((stamp) => !before.includes(stamp));
      expect(changed.map((stamp) => stamp.split(' ')[0]).filter((name) => name.includes('/'))).toEqual([
        'tiles/tile_0_0.scn',
        'walks/walks_0_0.scn',
      ]);
      expect(stampsIn('addons')).toEqual(addon);
      expect(readdirSync(inProject(folder, 'scene/tiles'))).toHaveLength(2);
      build(saveWorld(input, { hasFar: false }), folder, ...flags);
      expect(readdirSync(inProject(folder, 'scene/tiles'))).toEqual(['tile_0_0.scn']);
    },
  );

  it('never writes over what the user changed, even with --force', () => {
    build(saveWorld(input), 'own');
    const names = [
      'own/world.tscn',
      'own/scene/materials/road-asphalt.res',
      'own/world.glb.import',
      'addons/roadloom/world.gd',
    ];
    for (const name of names) appendFileSync(inProject(name), '\n; mine\n');
    const read = () => names.map((name) => readFileSync(inProject(name), 'latin1'));
    const mine = read();
    appendFileSync(join(cli.folder, 'addons/roadloom/world.gd'), '# newer\n');
    const said = build(saveWorld(input, { southM: 120 }), 'own', '--force');
    expect(read()).toEqual(mine);
    expect(said.match(/\S+(?= stays as you changed it)/g)).toEqual([inProject('addons/roadloom/world.gd')]);
    rmSync(inProject('addons/roadloom/world.gd'));
    build(input, 'own');
    expect(readFileSync(inProject('addons/roadloom/world.gd'), 'utf8')).toContain('# newer');
  });

  it("brings the addon up to date, though version control has changed a file's line endings", () => {
    const file = inProject('addons/roadloom/tile.gd');
    build(saveWorld(input), 'own');
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
    appendFileSync(join(cli.folder, 'addons/roadloom/tile.gd'), '# newer\n');
    build(input, 'own');
    expect(readFileSync(file, 'utf8')).toContain('# newer');
  });

  it('refuses a tile that has been changed, and then writes nothing', () => {
    build(saveWorld(input), 'refused');
    appendFileSync(inProject('refused/scene/tiles/tile_0_0.scn'), 'mine');
    const before = stampsIn('refused');
    const { status, stderr } = tryBuild(saveWorld(input, { southM: 120 }), 'refused');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/tile_0_0\.scn.*changed since.*--force/s)]);
    expect(stampsIn('refused')).toEqual(before);
    build(input, 'refused', '--force');
  });

  it("refuses a folder that has a world.tscn of the user's own, even with --force", () => {
    mkdirSync(inProject('taken'));
    writeFileSync(inProject('taken/world.tscn'), '[gd_scene format=3]');
    expect(tryBuild(saveWorld(input), 'taken', '--force').stderr).toMatch(/world\.tscn.*no build wrote it/s);
    expect(readdirSync(inProject('taken'))).toEqual(['world.tscn']);
  });

  it("takes no orders from a ledger that names files outside the build's folder", () => {
    build(saveWorld(input), 'first');
    const { files } = JSON.parse(readFileSync(inProject('first/.roadloom.json'), 'utf8'));
    mkdirSync(inProject('second'));
    writeFileSync(
      inProject('second/.roadloom.json'),
      JSON.stringify({ files: { '../first/world.tscn': files['world.tscn'] } }),
    );
    build(input, 'second');
    expect(existsSync(inProject('first/world.tscn'))).toBe(true);
  });

  it('names a ledger that a merge has damaged', () => {
    appendFileSync(inProject('first/.roadloom.json'), '>>>>>>> theirs\n');
    expect(tryBuild(input, 'first').stderr).toMatch(/\.roadloom\.json.*damaged/s);
  });

  it('outside a project, puts the addon into the build folder until there is one', () => {
    const [project, out] = [join(cli.folder, 'later'), join(cli.folder, 'later/town')];
    const run = () => cli.run(['build', saveWorld(input), '-o', out, '--engine', 'godot']);
    const hasAddon = () => [project, out].map((folder) => existsSync(join(folder, 'addons/roadloom/world.gd')));
    expect(run().stderr).toContain('is in no Godot project');
    expect(hasAddon()).toEqual([false, true]);
    writeFileSync(join(project, 'project.godot'), '');
    expect(run().status).toBe(0);
    expect(hasAddon()).toEqual([true, false]);
  });
});

const ROAD = 'World/Scenery/tile_0_0/road_asphalt';
const OWN_SCENE = `[gd_scene format=3]
[ext_resource type="PackedScene" path="res://town/world.tscn" id="world"]
[ext_resource type="Script" path="res://probes/daily_loop.gd" id="probe"]
[sub_resource type="StandardMaterial3D" id="mine"]
resource_name = "mine"
[node name="Main" type="Node3D"]
[node name="World" parent="." instance=ExtResource("world")]
[node name="road_asphalt" parent="World/Scenery/tile_0_0"]
material_override = SubResource("mine")
[node name="Saved" type="Node3D" parent="${ROAD}"]
[node name="Probe" type="Node" parent="."]
script = ExtResource("probe")
[editable path="World"]
[editable path="World/Scenery"]
[editable path="World/Scenery/tile_0_0"]
`;

describeWith(['godot', 'xvfb-run'], "the dock in Godot's editor", () => {
  const { cli, project, build, inProject } = useProject();

  it("comes by itself, opens our editor, and shows each save with the user's nodes and overrides kept", async () => {
    await buildEditor(join(cli.folder, 'dist/editor'));
    const input = saveWorld(join(cli.folder, 'my world.json'));
    build(input, 'town');
    project.configure('rendering', 'lights_and_shadows/directional_shadow/size=256');
    writeFileSync(inProject('main.tscn'), OWN_SCENE);
    // That probe needs the demo's own script.
    rmSync(inProject('probes/drive.gd'));
    project.import();
    const saves = [{ southM: 140 }, { southM: 180, profile: 'city' }, { southM: 120 }].map((own, i) =>
      saveWorld(join(cli.folder, `${i}.json`), own),
    );
    // biome-ignore lint/suspicious/noExplicitAny: what a probe prints
    const found = foundIn<any>(
      project.run(['--editor', 'main.tscn', '--', JSON.stringify({ input, saves, mesh: ROAD })], {
        renderer: 'gl_compatibility',
      }),
    );
    const looks = [found.before, ...found.saves.map(({ after }: never) => after)];
    for (const [i, southM] of [100, 140, 180, 120].entries()) {
      expect(looks[i]).toMatchObject({
        override: 'mine',
        own: [true, true],
        solidSouthM: expect.closeTo(looks[i].southM, 2),
      });
      expect(looks[i].southM - southM).toSatisfy((halfWidthM: number) => halfWidthM > 2 && halfWidthM < 15);
    }
    expect(looks.map(({ meshes }) => meshes.includes('curb_concrete'))).toEqual([false, false, true, false]);
    expect(readFileSync(inProject('main.tscn'), 'utf8')).not.toMatch(/ArrayMesh|placings|Shape3D/);
    expect(readFileSync(inProject('project.godot'), 'utf8')).toContain('addons/roadloom/plugin.cfg');
    for (const { files } of found.saves)
      expect(files.filter((file: string) => file.includes('/tiles/'))).toEqual(['res://town/scene/tiles/tile_0_0.scn']);
  });
});
