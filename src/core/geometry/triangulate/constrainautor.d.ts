// The package gives its TypeScript source as its types, and that does not compile as an ES module.
// `paths` in tsconfig.json sends the compiler here instead.
export default class Constrainautor {
  constructor(delaunay: { coords: ArrayLike<number>; triangles: Uint32Array; halfedges: Int32Array });
  constrainOne(a: number, b: number): number;
  findEdge(a: number, b: number): number;
  untriangulatedPoints(): number[];
  protected protect(edge: number): number;
  protected intersectSegments(a: number, b: number, c: number, d: number): boolean;
  protected inCircle(a: number, b: number, c: number, d: number): boolean;
}
