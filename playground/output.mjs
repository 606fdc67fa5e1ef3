// The pane that shows what a program prints, and whether it runs.

/** @typedef {'running' | 'finished' | 'failed' | 'stopped' | ''} RunState */

export class Output {
  #pane;
  #label;
  /** @type {(string | Node)[]} What the next frame adds. */
  #due = [];

  /**
   * @param {HTMLElement} pane
   * @param {HTMLElement} label
   */
  constructor(pane, label) {
    this.#pane = pane;
    this.#label = label;
  }

  /** @param {RunState} state */
  setState(state) {
    Object.assign(this.#label, { className: state, textContent: state });
  }

  clear() {
    this.#due = [];
    this.#pane.replaceChildren();
    this.setState('');
  }

  /**
   * @param {string} text
   * @param {string} [className]
   */
  print(text, className) {
    if (this.#due.length === 0) requestAnimationFrame(() => this.#flush());
    const span = () =>
      Object.assign(document.createElement('span'), { className, textContent: text });
    this.#due.push(className ? span() : text);
  }

  /** It follows the output only while the reader is at its end. */
  #flush() {
    const pane = this.#pane;
    const isAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 8;
    pane.append(...this.#due.splice(0));
    if (isAtEnd) pane.scrollTop = pane.scrollHeight;
  }
}
