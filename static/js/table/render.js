/** Draws each view by running a page's renderers in order. */

/** @import { State, View } from "./protocol.js" */

/**
 * @param {((state: State) => void)[]} renderers
 * @returns {(view: View) => void}
 */
export function renderWith(renderers) {
  /** @type {View | null} */
  let last = null;
  return (view) => {
    const state = { view, before: last };
    last = view;
    for (const render of renderers) render(state);
  };
}
