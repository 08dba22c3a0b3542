/**
 * The parts of `src`. Each imports only itself and those on the lines above it, so no two import each other. A folder
 * that is not listed belongs to the nearest listed folder that holds it.
 */
const LAYERS = [
  ['core/collections', 'core/input'],
  ['core/geometry', 'core/workers'],
  ['core/random'],
  ['core/kernels'],
  ['core/noise'],
  ['world/document'],
  ['world/built'],
  ['import/crs', 'roads/conflicts', 'roads/ribbons', 'scenery/materials', 'generate/routing', 'generate/names'],
  ['import/elevation', 'import/common', 'roads'],
  ['import/bytes', 'import/streets'],
  ['import/network'],
  ['import/osm', 'import/circuit', 'import/opendrive'],
  ['import/geojson'],
  ['import'],
  ['world/markers', 'generate/node-graph', 'generate/island/land', 'roads/paint', 'roads/structures'],
  ['world/edits', 'scenery/props', 'scenery/terrain'],
  ['scenery/vicinity'],
  ['scenery/buildings', 'scenery/plants'],
  ['scenery/places'],
  ['scenery/objects', 'scenery/ways'],
  ['scenery/blocks', 'pipeline/check'],
  ['pipeline/streets'],
  ['pipeline'],
  ['generate/streets', 'generate/route-road'],
  ['generate/scripts'],
  ['generate/town'],
  ['generate/island'],
  ['runtime/spatial', 'export/map'],
  ['runtime/ground', 'runtime/traffic'],
  ['runtime/motion', 'export'],
  ['runtime/vehicle', 'runtime/people'],
  ['runtime/control', 'runtime/navigation'],
  ['runtime/racing', 'runtime/collisions'],
  ['pipeline/endless', 'export/racing'],
  ['pipeline/streaming'],
  ['three', 'export/godot'],
  ['cli', 'editor'],
];

const PARTS = LAYERS.flat();
const inside = (folders) => `^src/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** The files of some parts, without those of other parts that lie inside them. */
const filesOf = (parts) =>
  parts.map((part) => {
    const inner = PARTS.filter((other) => other.startsWith(`${part}/`));
    return `^${inner.length > 0 ? `(?!src/(${inner.join('|')})/)` : ''}src/${part}/`;
  });

const layerRules = LAYERS.flatMap((layer, level) =>
  layer.map((part) =>
    forbid(
      `layer-${part.replaceAll('/', '-')}`,
      { path: filesOf([part]) },
      { path: '^src/[^/]+/', pathNot: filesOf([part, ...LAYERS.slice(0, level).flat()]) },
    ),
  ),
);

module.exports = {
  forbidden: [
    ...layerRules,
    forbid('folder-has-no-layer', { path: '^src/[^/]+/', pathNot: inside(PARTS) }, {}),
    forbid('no-cycles', {}, { circular: true }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
    forbid('node-only-in-cli', { pathNot: inside(['cli']) }, { dependencyTypes: ['core'] }),
    forbid('three-only-in-views', { pathNot: inside(['three', 'editor']) }, { path: 'node_modules/(@types/)?three/' }),
    forbid(
      'users-lack-dev-dependencies',
      { pathNot: inside(['editor']) },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: 'node_modules/(@types|three)/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
