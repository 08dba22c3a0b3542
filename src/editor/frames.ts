/** After a pause, such as a hidden tab, time goes on from where it stopped. */
const LONGEST_FRAME_S = 0.25;

/** Draws only when asked to, or while somebody listens for frames, so that a still picture costs nothing. */
export class Frames {
  readonly #listeners = new Set<(deltaS: number) => void>();
  readonly #draw: () => void;
  #requested = false;
  #lastMs: number | undefined;

  constructor(draw: () => void) {
    this.#draw = draw;
  }

  request(): void {
    if (!this.#requested) requestAnimationFrame((nowMs) => this.#run(nowMs));
    this.#requested = true;
  }

  listen(listener: (deltaS: number) => void): () => void {
    this.#listeners.add(listener);
    this.request();
    return () => {
      this.#listeners.delete(listener);
      this.request();
    };
  }

  #run(nowMs: number): void {
    this.#requested = false;
    const deltaS = Math.min(LONGEST_FRAME_S, (nowMs - (this.#lastMs ?? nowMs)) / 1000);
    for (const listener of this.#listeners) listener(deltaS);
    this.#draw();
    this.#lastMs = this.#listeners.size > 0 ? nowMs : undefined;
    if (this.#listeners.size > 0) this.request();
  }
}
