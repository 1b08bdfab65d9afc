// Turning clicks, touches, drags and keys on a board into taps on squares.

/** @import {Board} from './board.js' */

/**
 * @typedef {object} Listener
 * @property {(square: string) => void} tap
 * @property {(square: string) => boolean} holds says whether a square's piece is the one in hand, and so may be dragged
 * @property {(square: string) => void} cross is told of each square whose middle a drag goes over
 * @property {(square?: string) => void} drop
 */

/** A press that moves less than this share of a square is a tap. A drag crosses a square if it comes this near to its centre. */
const [tapSlop, crossingReach] = [0.2, 0.38];

/** @type {(board: Board, listener: Listener) => void} */
export function watchGestures(board, listener) {
  /** @param {EventTarget | null} target */
  const squareOf = (target) => (target instanceof Element ? target.closest('[data-square]')?.getAttribute('data-square') : undefined);

  // The arrow keys move between squares only for someone who came by keyboard. For the rest they step through the game.
  board.element.addEventListener('mousedown', (event) => {
    event.preventDefault();
    board.element.closest('main')?.focus({ preventScroll: true });
  });

  board.element.addEventListener('pointerdown', (down) => {
    const from = squareOf(down.target);
    if (!from || down.button !== 0) return;
    const wasHeld = listener.holds(from);
    if (!wasHeld) listener.tap(from);
    const piece = board.squares.get(from)?.firstElementChild;
    if (!listener.holds(from) || !(piece instanceof SVGElement)) return;

    const size = piece.getBoundingClientRect().width;
    let isDrag = false;
    const drag = new AbortController();
    const options = { signal: drag.signal };
    const release = () => {
      drag.abort();
      piece.classList.remove('carried');
      piece.style.translate = '';
    };
    /** Returns the square under the pointer, having told the listener if that is near its centre. @param {PointerEvent} event */
    const follow = ({ clientX, clientY }) => {
      isDrag ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) > tapSlop * size;
      const square = squareOf(document.elementFromPoint(clientX, clientY)) ?? undefined;
      const box = board.squares.get(square ?? '')?.getBoundingClientRect();
      if (square && box && Math.hypot(clientX - box.x - box.width / 2, clientY - box.y - box.height / 2) < crossingReach * size) listener.cross(square);
      return square;
    };
    addEventListener('pointermove', (event) => {
      follow(event);
      piece.classList.add('carried');
      piece.style.translate = `${event.clientX - down.clientX}px ${event.clientY - down.clientY}px`;
    }, options);
    addEventListener('pointercancel', () => (release(), listener.drop(from)), options);
    addEventListener('pointerup', (event) => {
      release();
      const to = follow(event);
      if (isDrag) listener.drop(to);
      else if (wasHeld) listener.tap(from);
    }, options);
  });

  // A click with no pointer behind it comes from a key or a screen reader.
  board.element.addEventListener('click', (event) => {
    const square = squareOf(event.target);
    if (square && event.detail === 0) listener.tap(square);
  });

  board.element.addEventListener('keydown', (event) => {
    const from = squareOf(event.target);
    const heading = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!from || !heading) return;
    event.preventDefault();
    event.stopPropagation();
    const [x, y] = board.place(from);
    /** How far a square is in that heading, with any swerve counted against it. @param {string} name */
    const cost = (name) => {
      const [dx, dy] = [board.place(name)[0] - x, board.place(name)[1] - y];
      const ahead = dx * heading[0] + dy * heading[1];
      return ahead > 0 ? ahead + Math.abs(dx) * 0.5 * Math.abs(heading[1]) + Math.abs(dy) * 3 * Math.abs(heading[0]) : Infinity;
    };
    const next = [...board.squares.keys()].reduce((best, name) => (cost(name) < cost(best) ? name : best), from);
    for (const [name, square] of board.squares) square.tabIndex = name === next ? 0 : -1;
    board.squares.get(next)?.focus();
  });
}
