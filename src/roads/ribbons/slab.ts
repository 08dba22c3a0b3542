import { MeshBuilder } from '../../core/geometry/mesh-builder.ts';
import { type SweepCorner, sweep } from '../../core/geometry/sweep.ts';
import type { Mesh } from '../../world/built/mesh.ts';
import type { RibbonShape } from './ribbon-shape.ts';
import type { RibbonSection } from './sections.ts';

/** The sections of each run of a ribbon, and how many quads lie across it. */
export interface SlabPlan {
  shape: RibbonShape;
  runs: RibbonSection[][];
  columns: number;
}

/** Collects faces of a slab, and remembers the section that each vertex belongs to. */
export class SlabBuilder {
  readonly sectionOfVertex: RibbonSection[] = [];
  readonly #mesh = new MeshBuilder();
  readonly #plan: SlabPlan;

  constructor(plan: SlabPlan) {
    this.#plan = plan;
  }

  get indexCount(): number {
    return this.#mesh.indexCount;
  }

  addTop(): this {
    const { runs, columns } = this.#plan;
    for (const run of runs) {
      sweep(this.#mesh, run.length, columns + 1, (row, column, corner) => this.#place(run[row], column, 0, corner));
    }
    return this;
  }

  /** The sides, the underside and the caps, on the very corners of the top. */
  addShell(): this {
    const { shape, runs, columns } = this.#plan;
    const depthM = shape.thicknessM;
    if (depthM === 0) return this;
    const mesh = this.#mesh;
    for (const run of runs) {
      sweep(mesh, run.length, 2, (row, k, corner) => this.#place(run[row], 0, (1 - k) * depthM, corner));
      sweep(mesh, run.length, 2, (row, k, corner) => this.#place(run[row], columns, k * depthM, corner));
      sweep(mesh, run.length, columns + 1, (row, k, corner) => this.#place(run[row], columns - k, depthM, corner));
      if (shape.endless) continue;
      for (const [end, topRow] of [run[0], run[run.length - 1]].map((section, i) => [section, 1 - i] as const)) {
        sweep(mesh, 2, columns + 1, (row, column, corner) => {
          const belowM = row === topRow ? 0 : depthM;
          this.#place(end, column, belowM, corner);
          corner.u -= belowM;
          corner.v = belowM;
        });
      }
    }
    return this;
  }

  finish(): Mesh {
    return this.#mesh.finish();
  }

  #place(section: RibbonSection, column: number, belowM: number, corner: SweepCorner): void {
    const { sample, leftM, rightM } = section;
    const lateralM = leftM + ((rightM - leftM) * column) / this.#plan.columns;
    const upM = this.#plan.shape.liftM - belowM;
    corner.x = sample.x + sample.rightX * lateralM + sample.normalX * upM;
    corner.y = sample.y + sample.rightY * lateralM + sample.normalY * upM;
    corner.z = sample.z + sample.rightZ * lateralM + sample.normalZ * upM;
    corner.u = lateralM + belowM;
    corner.v = -section.atM;
    this.sectionOfVertex.push(section);
  }
}
