/**
 * The edges of a set of triangles that no two of them share, joined into loops of vertex numbers. Filled by the
 * non-zero rule they cover what the triangles do, with far fewer points and no seams.
 */
export function outlineOf(triangles: readonly number[], vertexCount: number): number[][] {
  // The edges that leave each vertex, as linked lists. Edge `i` runs from corner `i` to the next of its triangle.
  const firstEdge = new Int32Array(vertexCount).fill(-1);
  const nextEdge = new Int32Array(triangles.length);
  const endOf = (edge: number) => triangles[edge % 3 === 2 ? edge - 2 : edge + 1];

  const cancel = (from: number, to: number) => {
    for (let edge = firstEdge[from], before = -1; edge >= 0; before = edge, edge = nextEdge[edge]) {
      if (endOf(edge) !== to) continue;
      if (before < 0) firstEdge[from] = nextEdge[edge];
      else nextEdge[before] = nextEdge[edge];
      return true;
    }
    return false;
  };
  for (let edge = 0; edge < triangles.length; edge++) {
    const from = triangles[edge];
    if (cancel(endOf(edge), from)) continue;
    nextEdge[edge] = firstEdge[from];
    firstEdge[from] = edge;
  }

  const loops: number[][] = [];
  for (const start of triangles) {
    if (firstEdge[start] < 0) continue;
    // As many edges reach a vertex as leave it, so a walk can stop only where it began.
    const loop: number[] = [];
    for (let vertex = start; firstEdge[vertex] >= 0; ) {
      const edge = firstEdge[vertex];
      firstEdge[vertex] = nextEdge[edge];
      loop.push(vertex);
      vertex = endOf(edge);
    }
    loops.push(loop);
  }
  return loops;
}

/** Whether the triangle that starts at `indices[at]` is seen from above. */
export function facesUp(positions: ArrayLike<number>, indices: ArrayLike<number>, at: number): boolean {
  const a = indices[at] * 3;
  const b = indices[at + 1] * 3;
  const c = indices[at + 2] * 3;
  const twiceArea =
    (positions[b + 2] - positions[a + 2]) * (positions[c] - positions[a]) -
    (positions[b] - positions[a]) * (positions[c + 2] - positions[a + 2]);
  return twiceArea > 1e-6;
}
