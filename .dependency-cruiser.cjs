/** The folders of `src`. Each imports only itself and those on the lines above it. */
const LAYERS = [
  ['geometry'],
  ['kernels'],
  ['document'],
  ['model', 'workers'],
  ['materials', 'conflicts', 'ribbon', 'elevation', 'pathfind'],
  ['graph', 'island'],
  ['roads'],
  ['markers'],
  ['edit', 'import', 'paint', 'props', 'structures', 'terrain'],
  ['blocks', 'check'],
  ['build'],
  ['generate'],
  ['map', 'traffic'],
  ['gltf', 'opendrive', 'query'],
  ['endless'],
  ['three'],
  ['cli', 'editor'],
];

const inside = (folders) => `^src/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const layerRules = LAYERS.flatMap((layer, level) =>
  layer.map((folder) =>
    forbid(
      `layer-${folder}`,
      { path: inside([folder]) },
      { path: '^src/[^/]+/', pathNot: inside([folder, ...LAYERS.slice(0, level).flat()]) },
    ),
  ),
);

module.exports = {
  forbidden: [
    ...layerRules,
    forbid('folder-has-no-layer', { path: '^src/[^/]+/', pathNot: inside(LAYERS.flat()) }, {}),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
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
