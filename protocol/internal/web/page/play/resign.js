// The Resign button. It must be clicked again, and not by a double click. Any other click, and any move or step, withdraws it.

/** @import {App} from '../app.js' */
import { attempt, byId } from '../dom.js';
import { moverOf, sideNames } from '../games/game.js';

/** @type {(app: App, resign: (loser: number) => Promise<void>) => void} */
export function offerResigning(app, resign) {
  const control = byId('resign');
  /** What the board showed when the button was armed, if it is. */
  let armedAt = '';
  const shown = () => `${app.game.id} ${app.game.revision} ${app.game.cursor}`;

  /** That is the person against the engine, and otherwise the side to move at the end of the game. */
  function loser() {
    const { record, match } = app.game;
    const mover = moverOf(record, record.line.plies.length);
    return match?.engines[mover] ? 1 - mover : mover;
  }

  /** @param {boolean} isArmed */
  function arm(isArmed) {
    armedAt = isArmed ? shown() : '';
    const side = app.game.match?.engines.includes(true) ? '' : sideNames[loser()];
    const [asking, confirming] = side ? [`${side} resigns`, `Confirm: ${side}`] : ['Resign', 'Confirm'];
    control.textContent = isArmed ? confirming : asking;
    control.classList.toggle('danger', isArmed);
  }

  app.watch(() => arm(armedAt === shown()));
  addEventListener('click', ({ target }) => target === control || arm(false));
  control.addEventListener('click', (event) => {
    if (event.detail > 1 || app.stale) return;
    const isConfirmed = armedAt === shown();
    arm(!isConfirmed);
    if (isConfirmed) attempt(() => resign(loser()));
  });
}
