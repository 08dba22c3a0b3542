import { NONE } from '../network/lists.ts';

/** For each link, a doubly linked list of cars from the front to the back. */
export class Chains {
  readonly front: Int32Array;
  readonly back: Int32Array;
  readonly ahead: Int32Array;
  readonly behind: Int32Array;

  constructor(links: number, members: number) {
    this.front = new Int32Array(links).fill(NONE);
    this.back = new Int32Array(links).fill(NONE);
    this.ahead = new Int32Array(members).fill(NONE);
    this.behind = new Int32Array(members).fill(NONE);
  }

  append(link: number, member: number): void {
    this.insertBehind(link, this.back[link], member);
  }

  /** With `NONE` ahead, the member goes to the front. */
  insertBehind(link: number, ahead: number, member: number): void {
    const behind = ahead === NONE ? this.front[link] : this.behind[ahead];
    this.#join(link, ahead, member);
    this.#join(link, member, behind);
  }

  remove(link: number, member: number): void {
    this.#join(link, this.ahead[member], this.behind[member]);
  }

  replace(link: number, old: number, member: number): void {
    this.insertBehind(link, old, member);
    this.remove(link, old);
  }

  #join(link: number, ahead: number, behind: number): void {
    if (ahead === NONE) this.front[link] = behind;
    else this.behind[ahead] = behind;
    if (behind === NONE) this.back[link] = ahead;
    else this.ahead[behind] = ahead;
  }
}
