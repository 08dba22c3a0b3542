interface Faces {
  positions: ArrayLike<number>;
  indices: Uint32Array;
}

/** The area of the triangle whose corners start at `first` in `indices`. */
export function faceAreaM2({ positions: p, indices }: Faces, first: number): number {
  const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
  const crossed = (u: number, v: number) =>
    (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
  return Math.sqrt(crossed(1, 2) ** 2 + crossed(2, 0) ** 2 + crossed(0, 1) ** 2) / 2;
}

export function areaM2Of(faces: Faces): number {
  let areaM2 = 0;
  for (let first = 0; first < faces.indices.length; first += 3) areaM2 += faceAreaM2(faces, first);
  return areaM2;
}
