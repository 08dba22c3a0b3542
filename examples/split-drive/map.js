/** Draws the tiles of a build, darker where they hold less, with those that are loaded and the car. */
export function createMap(canvas, { tiles }, goTo) {
  const pen = canvas.getContext('2d');
  const [[west, east], [north, south]] = [0, 2].map((axis) => [
    tiles.reduce((least, { min }) => Math.min(least, min[axis]), Infinity),
    tiles.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity),
  ]);
  const sideM = 1.1 * Math.max(east - west, south - north);
  const [left, top, pixelM] = [(west + east - sideM) / 2, (north + south - sideM) / 2, sideM / canvas.width];
  const fill = (x, z, widthM, depthM, color) => {
    pen.fillStyle = color;
    pen.fillRect((x - left) / pixelM, (z - top) / pixelM, widthM / pixelM, depthM / pixelM);
  };
  for (const { x, z, sizeM, triangles } of tiles) {
    const lightness = Math.min(80, 20 + (100 * Math.sqrt(triangles)) / sizeM);
    fill(x - sizeM / 2, z - sizeM / 2, sizeM, sizeM, `hsl(100 15% ${lightness}%)`);
  }
  const land = pen.getImageData(0, 0, canvas.width, canvas.height);
  canvas.onclick = ({ offsetX, offsetY }) => goTo({ x: left + offsetX * pixelM, z: top + offsetY * pixelM });

  return (chunks, { x, z }) => {
    pen.putImageData(land, 0, 0);
    for (const { box } of chunks) fill(box.minX, box.minZ, box.maxX - box.minX, box.maxZ - box.minZ, '#4af4');
    fill(x - 2 * pixelM, z - 2 * pixelM, 4 * pixelM, 4 * pixelM, '#f0690f');
  };
}
